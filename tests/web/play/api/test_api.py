"""The routes, shapes and statuses that scripts and bots are written against."""

import pytest
from django.db import OperationalError
from django.test import Client

from rules.registry import GAMES
from tabletop.api import routes
from tabletop.seating import seats
from tabletop.table import journal, rate
from tests.web.play.clients import call, command, refusal
from tests.web.play.conftest import found, join

ROUTES = [("", None), ("/moves", None), ("/events?after=0", None), ("/commands", command("say", text="Hi"))]


def test_a_campaign_is_made_and_joined_with_a_name(gm):
    campaign = call("/campaigns", {"name": "Second", "game": "freeform"}, gm.token).json()
    joined = call(f"/invites/{campaign['invite']}/join", {"name": "Bram"}).json()
    view = call(f"/campaigns/{campaign['id']}", token=joined["token"]).json()
    assert (view["name"], view["game"]) == ("Second", "freeform")
    assert view["seat"] == {"id": joined["seat"], "name": "Bram", "role": "player", "away": False}
    assert (view["characters"], view["prompts"], view["scene"]["playing"]) == ([], [], True)


def test_the_schema_is_public_and_lists_every_route():
    assert set(call("/openapi.json").json()["paths"]) == {
        "/api/v1/campaigns",
        "/api/v1/invites/{invite}/join",
        *(f"/api/v1/campaigns/{{id}}{path}" for path in ("", "/moves", "/commands", "/events")),
    }


def test_a_roll_is_its_commands_first_event(bram):
    event = bram.play("roll", expression="2d6+1 # Sneak", dice=[3, 4])[0]
    assert (event["kind"], event["typed"]) == ("roll", True)
    assert (event["data"]["total"], event["data"]["expression"]) == (8, "2d6+1 # Sneak")
    assert "Bram" in event["text"]
    assert bram.events(event["seq"] - 1) == [event]


def test_an_inline_roll_has_one_value_for_everyone_and_for_ever(gm, bram):
    said = bram.play("say", text="[[1d1000000]] hours")[0]
    assert said["data"]["text"] == "[[1d1000000]] hours"
    assert said["text"] == f"Bram: {said['data']['rolls'][0]['total']} hours"
    assert gm.events()[-1] == bram.events()[-1] == said


@pytest.mark.parametrize("game", GAMES)
def test_each_seat_is_listed_the_moves_it_may_use(game):
    gm = found("Gwen", game)
    bots = gm, join(gm, "Bram"), join(gm, "Sol", "spectator")
    all_moves, players, spectators = ({m["name"]: m["schema"] for m in b.get("/moves").json()} for b in bots)
    assert spectators.keys() < players.keys() < all_moves.keys() == GAMES[game].moves.keys()
    assert players["roll"]["required"] == ["expression"]
    for name in all_moves.keys() - players.keys():
        assert refusal(bots[1].attempt(name)) == (403, "forbidden")


def test_events_come_oldest_first_in_pages(gm, monkeypatch):
    monkeypatch.setattr(routes, "PAGE", 2)
    seqs = [gm.play("say", text=text)[0]["seq"] for text in "abcd"]
    pages = [gm.get(f"/events?after={after}").json() for after in (seqs[0] - 1, seqs[1], seqs[3])]
    assert [([event["seq"] for event in page["events"]], page["more"]) for page in pages] == [
        (seqs[:2], True),
        (seqs[2:], False),
        ([], False),
    ]


def records(bot, kind):
    return [record for record in bot.view()["records"] if record["kind"] == kind]


def test_the_view_has_the_armoury():
    gm = found("Gwen", "infinity")
    gm.play("add_equipment", armoury="grouparmoury", values={"name": "Rope"})
    (armoury,) = records(join(gm, "Bram"), "armoury")
    assert [item["name"] for item in armoury["items"]] == ["Rope"]


def test_the_view_has_a_prepared_scenes_map_for_the_gm_alone(gm, bram):
    gm.play("add_map", scene=gm.make("prepare_scene", "Crypt"))
    assert len(records(gm, "map")) == 1
    assert records(bram, "map") == []


def test_the_view_has_the_notes_that_the_seat_may_read(gm, bram):
    gm.make("add_note", "Plot")
    bram.make("add_note", "Diary")
    assert [note["name"] for note in records(bram, "note")] == ["Diary"]
    assert len(records(bram, "note_text")) == 1
    assert "Plot" not in bram.everything()


def test_the_view_has_the_gms_library_and_each_prompt_with_its_answers(gm, bram):
    ash = bram.make("create_character", "Ash")
    gm.make("create_npc", "Ferryman", enter=False)
    gm.play("request_roll", args={"expression": "1d20"})
    assert [character["name"] for character in gm.view()["characters"]] == ["Ash", "Ferryman"]
    assert [character["id"] for character in bram.view()["characters"]] == [ash]
    (choice,) = bram.view()["prompts"][0]["choices"]
    assert bram.play(choice["move"], **choice["args"], dice=[17])[0]["data"]["total"] == 17
    assert bram.view()["prompts"] == []


@pytest.mark.parametrize(("path", "body"), ROUTES)
def test_every_route_needs_a_token_for_that_campaign(gm, stranger, path, body):
    url = f"/campaigns/{gm.seat.campaign_id}{path}"
    assert refusal(call(url, body)) == refusal(call(url, body, "tt_unknown")) == (401, "unauthorized")
    unknown = call(f"/campaigns/nowhere{path}", body, stranger.token)
    assert refusal(unknown) == (404, "no_seat")
    for token in stranger.token, join(stranger, "Pia").token:
        assert call(url, body, token).content == unknown.content


def test_a_cookie_is_no_token(bram):
    assert refusal(bram.browser().get(f"/api/v1/campaigns/{bram.seat.campaign_id}")) == (401, "unauthorized")


def test_a_token_ends_with_its_seat_or_when_its_devices_are_signed_out(gm, bram, nim):
    seats.remove(bram.seat)
    seats.reissue_link(nim.seat, sign_out=True, by=gm.seat)
    assert refusal(bram.get()) == refusal(nim.attempt("say", text="Hi")) == (401, "unauthorized")


def test_a_players_token_cannot_make_a_campaign(bram):
    assert refusal(call("/campaigns", {"name": "Mine", "game": "freeform"}, bram.token)) == (403, "forbidden")


def test_an_unknown_invite_route_or_method_is_answered_in_json(gm):
    assert refusal(call("/invites/nothing/join", {"name": "Bram"})) == (404, "no_seat")
    assert refusal(call("/nothing", {}, gm.token)) == (404, "no_route")
    wrong = Client(enforce_csrf_checks=True).delete("/api/v1/campaigns")
    assert (*refusal(wrong), wrong["Allow"]) == (405, "wrong_method", "POST")


def test_a_seat_may_burst_and_then_waits_without_slowing_others(bram, nim, settings, monkeypatch):
    settings.TABLETOP_RATE_LIMIT, now = 20, 0
    monkeypatch.setattr(rate, "monotonic", lambda: now)
    assert {bram.attempt("unknown").status_code for _ in range(60)} == {422}
    assert refusal(bram.attempt("say", text="Hi")) == (429, "too_fast")
    nim.play("say", text="Hi")
    now = 0.05
    assert [bram.attempt("say", text="Hi").status_code for _ in range(2)] == [200, 429]


@pytest.mark.parametrize(
    ("error", "answer"), [(OperationalError, (503, "unavailable")), (KeyError, (500, "server_error"))]
)
def test_a_failure_halfway_through_saving_changes_nothing_and_can_be_resent(bram, monkeypatch, error, answer):
    def fail(*args):
        raise error

    before, body = bram.everything(), command("create_character", name="Ash")
    with monkeypatch.context() as patch:
        patch.setattr(journal, "_cards", fail)
        assert refusal(bram.send(body)) == answer
    assert bram.everything() == before
    assert bram.send(body).status_code == 200
