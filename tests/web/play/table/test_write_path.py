from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from rules.values.refusal import Refusal
from tabletop.seating import seats
from tabletop.table import snapshots, write
from tabletop.table.models import Command, Event
from tabletop.table.snapshots import Credential
from tests.web.play.clients import command, refusal

HEALTH = "hit_points.current"


def health(bot):
    return bot.view()["characters"][0]["hit_points"]["current"]


def at_once(*jobs):
    """Straight into the write path, each on its own connection, as from several processes."""

    def submit(job):
        bot, body = job
        try:
            return write.submit(Credential.of(bot.seat), body).as_json()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(submit, jobs))


def test_a_resent_command_gets_its_first_result_and_rolls_nothing(bram):
    body = command("roll", expression="10d1000")
    first = bram.send(body).json()
    bram.play("say", text="Meanwhile")
    before = bram.everything()
    assert bram.send(body).json() == bram.send(body | {"audience": "all"}).json() == first
    assert bram.everything() == before


def test_an_id_belongs_to_one_seat_and_one_body(bram, nim):
    body = command("roll", expression="1d6")
    first = bram.send(body).json()["events"][0]
    assert refusal(bram.send(body | {"args": {"expression": "1d8"}})) == (422, "id_reused")
    assert nim.send(body).json()["events"][0]["seq"] == first["seq"] + 1


def test_a_refused_command_does_not_use_up_its_id(bram):
    body = command("roll", expression="2d6")
    assert bram.send(body | {"dice": [3]}).status_code == 422
    assert bram.send(body | {"dice": [3, 4]}).json()["events"][0]["data"]["total"] == 7


def test_one_command_sent_twice_at_once_runs_once(bram):
    body = command("roll", expression="10d1000")
    first, second = at_once((bram, body), (bram, body))
    assert first == second == [event for event in bram.events() if event["kind"] == "roll"]


def test_counters_changed_at_once_all_count(gm, bram):
    ash = bram.make("create_character", "Ash")
    at_once(*[(bot, command("adjust", document=ash, path=HEALTH, amount=-1)) for bot in (gm, bram) * 3])
    assert health(bram) == 4


def test_two_people_ending_the_same_turn_advance_it_once(gm, bram):
    ash, bo, _ = (bram.make("create_character", name) for name in ("Ash", "Bo", "Cy"))
    gm.play("begin_turns", dice=[20, 10, 5])
    answers = at_once(*[(bot, command("end_turn", turn=f"1:{ash}")) for bot in (gm, bram)])
    assert answers.count("turn_over") == 1
    assert gm.view()["scene"]["active"] == bo


def test_nothing_is_published_or_remembered_unless_it_commits(bram):
    published, before = [], bram.everything()

    def note(update, **kwargs):
        published.append(update)

    write.committed.connect(note)
    with transaction.atomic():
        bram.make("create_character", "Ash")
        transaction.set_rollback(True)
    assert (published, bram.everything()) == ([], before)
    bram.play("say", text="Hi")
    assert (len(published), bram.view()["characters"]) == (1, [])


def test_a_seat_is_checked_again_inside_the_transaction(bram):
    credential = Credential.of(bram.seat)
    seats.remove(bram.seat)
    with pytest.raises(Refusal, match="no longer have a seat"):
        write.submit(credential, command("say", text="Hi"))


def test_what_is_remembered_is_what_the_database_holds(gm, bram):
    def same_after_forgetting():
        with snapshots.reading(gm.seat.campaign_id) as remembered:
            snapshots.forget()
        with snapshots.reading(gm.seat.campaign_id) as loaded:
            assert loaded == remembered

    ash = bram.make("create_character", "Ash")
    wolf, later = gm.make("create_npc", "Wolf", enter=False), gm.make("prepare_scene", "Later")
    blind = bram.play("roll_initiative", character=ash, audience="blind")[0]["seq"] - 1
    for move, args in [
        ("reveal", {"seq": blind}),
        ("add_to_scene", {"character": wolf, "copies": 2}),
        ("add_to_scene", {"character": wolf, "scene": later}),
        ("begin_turns", {}),
        ("request_roll", {"args": {"expression": "1d20"}}),
        ("start_scene", {"scene": later}),
    ]:
        seq = gm.play(move, **args)[0]["seq"]
        same_after_forgetting()
    gm.play("undo", seq=seq)
    same_after_forgetting()


def test_undo_reads_the_stored_changes_and_names_what_is_in_the_way(gm, bram):
    ash = bram.make("create_character", "Ash")
    first, _ = (gm.play("adjust", document=ash, path=HEALTH, amount=-2)[0]["seq"] for _ in range(2))
    snapshots.forget()
    assert refusal(gm.attempt("undo", seq=first)) == (422, "in_the_way")
    gm.play("undo", seq=first, cascade=True)
    assert health(bram) == 10
    assert refusal(gm.attempt("undo", seq=first)) == (422, "settled")


def test_an_amended_roll_keeps_its_faces_and_is_resent_whole(gm, bram):
    seq = bram.play("roll", expression="2d6", dice=[3, 4])[0]["seq"]
    body = command("amend", seq=seq, args={"expression": "2d6+2"})
    events = gm.send(body).json()["events"]
    assert [event["data"].get("total") for event in events] == [None, 9]
    assert gm.send(body).json()["events"] == events


def test_two_people_change_different_fields_and_a_stale_save_is_refused(gm, bram):
    ash = bram.make("create_character", "Ash")
    bram.play("set_field", document=ash, path="notes", value="Mine")
    gm.play("set_field", document=ash, path="concept", value="Scout")
    assert (
        gm.attempt("set_field", document=ash, path="notes", value="Old", revision="stale").status_code == 422
    )
    sheet = gm.view()["characters"][0]
    assert (sheet["notes"], sheet["concept"]) == ("Mine", "Scout")


def test_only_those_who_may_edit_a_sheet_act_for_it(bram, nim, spectator):
    ash = bram.make("create_character", "Ash")
    for bot in nim, spectator:
        assert refusal(bot.attempt("roll", expression="1d6", character=ash)) == (403, "forbidden")
        assert refusal(bot.attempt("adjust", document=ash, path=HEALTH, amount=-1)) == (403, "forbidden")
    assert refusal(bram.attempt("roll", expression="1d6", overrule=["any"])) == (403, "forbidden")


def test_commands_are_stored_by_an_sqlite_that_cannot_return_what_it_inserts(gm, monkeypatch):
    is_old = connection.vendor == "sqlite"
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", not is_old)
    with CaptureQueriesContext(connection) as queries:
        write.submit(Credential.of(gm.seat), command("roll", expression="1d6"))
    assert any("RETURNING" in query["sql"] for query in queries) != is_old
    assert Event.objects.latest("id").command == Command.objects.latest("id")
