"""The socket of a page: who is let in, what it is sent on arriving, presence and the changes after."""

import json
import re

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from tabletop.campaigns.models import KNOCK_LASTS, Campaign
from tabletop.live import feeds, page_socket, room
from tabletop.live.hub import hub
from tabletop.live.page_socket import OTHER_BUILD, SILENCE_SECONDS
from tabletop.live.room import SEAT_LOST, TRY_AGAIN
from tabletop.seating import knocks, seats
from tests.web.play.clients import command
from tests.web.play.conftest import join

AWKWARD = 'D\'Arc "Ash" <b> & Co'
HEALTH = "hit_points.current"


def pieces(frames, *keys):
    return [html for frame in frames for key in keys for html in frame.get(key, ())]


def sent(socket):
    frames = socket.drain()
    return " ".join([*pieces(frames, "parts", "entries"), *(frame.get("log", "") for frame in frames)])


def listen(network, bot, **query):
    socket = network.page(bot, **query)
    assert socket.until("ready")[-1]["type"] == "ready"
    socket.drain()
    return socket


def by_id(htmls):
    return {re.search(r'\bid="([^"]+)"', html)[1]: html for html in htmls}


@pytest.mark.parametrize("origin", ["", "null", "http://other.test", "http://table.test:8001"])
def test_another_sites_page_cannot_use_the_cookie(network, bram, origin):
    assert not network.page(bram, origin=origin).accepted


def test_a_page_that_may_not_listen_is_told_why(network, bram, nim, stranger):
    for code, socket in [
        (OTHER_BUILD, network.page(bram, build="older")),
        (SEAT_LOST, network.page(bram, client=join(stranger, "Pia").browser())),
        (SEAT_LOST, network.page(bram, screen="nothing")),
        (SEAT_LOST, network.page(bram, screen="options")),
        (SEAT_LOST, network.page(bram, **{"as": nim.seat.key})),
    ]:
        assert (socket.until("close"), socket.closed_with) == ([], code)


def test_what_happened_since_the_page_was_served_arrives_once_and_in_order(network, gm, bram):
    gm.play("say", text="Earlier")
    served = bram.view()["seq"]
    gm.play("say", text="First")
    gm.make("create_npc", "Wolf")
    gm.play("say", text="Last")
    frames = network.page(bram, after=served).drain()
    log = " ".join(pieces(frames, "entries"))
    assert (len(pieces(frames, "entries")), "Earlier" in log) == (3, False)
    assert log.index("First") < log.index("Wolf") < log.index("Last")
    assert (frames[0]["seq"], frames[0]["whole"]) == (bram.view()["seq"], True)
    assert "Wolf" in by_id(frames[0]["parts"])["cast"]


def test_an_older_card_that_changed_meanwhile_is_sent_again(network, gm, bram):
    roll = bram.play("roll", expression="1d6")[0]
    gm.play("undo", seq=roll["seq"])
    assert f"entry-{roll['card']}" in by_id(pieces(network.page(bram, after=roll["seq"]).drain(), "entries"))


@pytest.mark.parametrize("query", [{"epoch": "another"}, {"after": 999}, {"after": 1}, {"after": "x"}])
def test_another_epoch_a_future_number_or_a_long_gap_gets_a_fresh_log(network, gm, monkeypatch, query):
    monkeypatch.setattr(feeds, "LONGEST_GAP", 1)
    for text in "First", "Second":
        gm.play("say", text=text)
    update = network.page(gm, **query).drain()[0]
    assert "entries" not in update
    assert "First" in update["log"]


def test_an_open_page_starts_afresh_when_the_epoch_changes(network, gm):
    socket = listen(network, gm)
    Campaign.objects.update(epoch="restored")
    network.run(hub.check())
    update = socket.drain()[0]
    assert (update["epoch"], "log" in update) == ("restored", True)


def test_a_command_is_answered_with_what_it_made(network, bram):
    reply = listen(network, bram).ask(command("create_character", name="Ash") | {"type": "command"})
    assert reply["document"] == bram.view()["characters"][0]["id"]


def test_a_roll_sends_a_bystander_its_card_and_nothing_else(network, bram, nim):
    socket = listen(network, nim)
    roll = bram.play("roll", expression="1d6")[0]
    (frame,) = socket.drain()
    assert frame.keys() == {"type", "seq", "entries"}
    assert list(by_id(frame["entries"])) == [f"entry-{roll['card']}"]


def test_a_roll_changes_only_the_undo_button_among_the_gms_panels(network, gm, bram):
    socket = listen(network, gm)
    bram.play("roll", expression="1d6")
    parts = by_id(pieces(socket.drain(), "parts"))
    assert list(parts) == ["undo"]
    assert "Bram rolled" in parts["undo"]


def test_secret_moves_send_a_player_no_frame_at_all(network, gm, bram, nim):
    ash, socket = bram.make("create_character", "Ash"), listen(network, nim)
    lurker = gm.make("create_npc", "Lurker", hidden=True)
    gm.play("roll_initiative", character=lurker)
    gm.play("set_field", document=ash, path="gm_notes", value="A traitor")
    for audience in "gm", "blind":
        bram.play("roll", expression="1d6", audience=audience)
    assert socket.drain() == []


def test_naming_a_hidden_sheet_does_not_show_it(network, gm, bram):
    lurker = gm.make("create_npc", "Lurker", enter=False)
    assert "Lurker" in sent(network.page(gm, screen="sheet", document=lurker))
    assert "Lurker" not in sent(network.page(bram, screen="sheet", document=lurker))


def test_a_library_sheet_stays_open_through_other_commands_and_follows_its_own(network, gm):
    wolf = gm.make("create_npc", "Wolf", enter=False)
    socket = listen(network, gm, screen="sheet", document=wolf)
    gm.play("say", text="Hi")
    assert pieces(socket.drain(), "parts", "gone") == []
    gm.play("set_field", document=wolf, path="concept", value="Lame in one leg")
    assert "Lame in one leg" in sent(socket)


def test_the_frames_add_up_to_a_fresh_load(network, gm, bram, spectator):
    bots = gm, bram, spectator
    sockets = [network.page(bot) for bot in bots]
    ash = bram.make("create_character", "Ash")
    wolf = gm.make("create_npc", "Wolf", hidden=True)
    gm.play("begin_turns")
    gm.play("request_roll", args={"expression": "1d20"})
    bram.play("answer_request", prompt=bram.view()["prompts"][0]["id"])
    gm.play("undo", seq=gm.play("adjust", document=ash, path=HEALTH, amount=-3)[0]["seq"])
    gm.play("set_hidden", character=wolf, hidden=False)
    gm.play("end_turn")
    for bot, socket in zip(bots, sockets, strict=True):
        live = {}
        for frame in socket.drain():
            live = {id: html for id, html in live.items() if id not in frame.get("gone", ())}
            live |= by_id(pieces([frame], "parts"))
        assert live == by_id(pieces(network.page(bot).drain(), "parts"))


def test_markup_in_names_and_messages_is_sent_as_text(network, gm):
    socket, player = listen(network, gm), join(gm, AWKWARD)
    ash = player.make("create_character", AWKWARD)
    player.play("roll", expression=f"1d6 # {AWKWARD}", character=ash)
    player.play("say", text=AWKWARD)
    gm.play("begin_turns")
    html = sent(socket)
    assert escape(AWKWARD) in html
    assert "<b> &" not in html
    assert "&amp;amp;" not in html


def test_presence_follows_a_page_as_it_opens_hides_freezes_wakes_and_closes(network, gm, bram, monkeypatch):
    now = 1_000
    monkeypatch.setattr(page_socket, "monotonic", lambda: now)
    watcher, page = listen(network, gm), listen(network, bram)

    def after_ping(**state):
        page.send({"type": "ping", **state})
        page.until("pong")
        return sent(watcher)

    assert "Bram, here" in sent(watcher)
    assert "Bram, away from the screen" in after_ping(looking=False)
    assert "Bram is typing" in after_ping(focus="chat")
    now += SILENCE_SECONDS
    network.run(hub.check())
    assert "Bram, away from the screen" in sent(watcher)
    assert "Bram, here" in after_ping()
    page.close()
    assert "Bram, not connected" in sent(watcher)


def out_of_sight(page):
    """What it has been sent. Any other message than a ping would count as looking."""
    page.send({"type": "ping", "looking": False})
    return page.until("pong")[:-1]


def test_a_page_that_is_out_of_sight_is_drawn_nothing_and_catches_up_when_it_is_looked_at(network, gm, bram):
    page = listen(network, bram)
    out_of_sight(page)
    gm.play("say", text="First")
    gm.make("create_npc", "Wolf")
    assert out_of_sight(page) == []
    page.send({"type": "ping", "looking": True})
    frames = page.drain()
    assert len(pieces(frames, "entries")) == 2
    assert "Wolf" in by_id(pieces(frames, "parts"))["cast"]
    gm.play("say", text="Last")
    assert len(pieces(page.drain(), "entries")) == 1


def test_a_page_that_is_out_of_sight_is_still_told_when_it_is_wanted(network, gm, bram):
    ash, page = bram.make("create_character", "Ash"), listen(network, bram)
    out_of_sight(page)
    gm.play("begin_turns")
    gm.play("request_roll", characters=[ash], args={"expression": "1d6"})
    assert [frame["text"] for frame in out_of_sight(page)] == ["Your turn", "Waiting for you"]


def test_a_page_that_saves_from_out_of_sight_sees_what_came_of_it_before_the_reply(network, gm, bram):
    page = listen(network, bram)
    out_of_sight(page)
    gm.play("say", text="First")
    page.send(command("say", text="Second"))
    assert len(pieces(page.until("reply"), "entries")) == 2


def test_a_table_that_rests_between_its_seats_sends_each_everything_once(network, gm, bram, nim, monkeypatch):
    pages = [listen(network, bot) for bot in (gm, bram, nim)]
    # No seat is served until it asks, so updates pile up as they do at a large table.
    monkeypatch.setattr(room, "SLICE_SECONDS", -1)
    for name in ("Wolf", "Bear", "Crow"):
        gm.make("create_npc", name)
    for page in pages:
        frames = page.drain()
        assert len(pieces(frames, "entries")) == 3
        (cast,) = [html for html in pieces(frames, "parts") if 'id="cast"' in html]
        assert "Crow" in cast


def test_a_seat_is_here_while_any_of_its_pages_is(network, gm, bram):
    phone, _laptop, watcher = listen(network, bram), listen(network, bram), listen(network, gm)
    phone.close()
    assert watcher.drain() == []


def test_a_removed_seat_and_a_changed_role_close_the_page(network, gm, bram, nim):
    sockets = listen(network, bram), listen(network, nim)
    seats.remove(bram.seat)
    seats.change_role(nim.seat, "spectator")
    for socket in sockets:
        socket.until("close")
        assert socket.closed_with == SEAT_LOST


def test_signing_out_or_a_new_password_ends_that_browsers_other_tabs(network, gm, bram):
    laptop, phone = Client(), Client()
    for client in laptop, phone:
        client.force_login(gm.seat.user)
    sockets = [listen(network, gm, client=laptop), listen(network, gm, client=phone), listen(network, bram)]

    def closed_after_a_heartbeat():
        network.run(hub.check())
        for socket in sockets:
            if not socket.closed_with:
                socket.drain()
        return [socket.closed_with for socket in sockets]

    assert closed_after_a_heartbeat() == [None, None, None]
    laptop.post("/sign-out/")
    assert closed_after_a_heartbeat() == [TRY_AGAIN, None, None]
    gm.seat.user.set_password("another long password")
    gm.seat.user.save()
    assert closed_after_a_heartbeat() == [TRY_AGAIN, TRY_AGAIN, None]
    again = network.page(gm, client=phone)
    assert (again.until("close"), again.closed_with) == ([], SEAT_LOST)


def test_a_gm_viewing_as_a_player_gets_no_secret_and_cannot_act(network, gm, bram):
    socket = listen(network, gm, **{"as": bram.seat.key})
    gm.make("create_npc", "Lurker", hidden=True)
    assert socket.drain() == []
    assert socket.ask(command("say", text="Hi"))["error"]["code"] == "viewing"


def test_a_dial_changes_only_that_page(network, bram):
    _, bo = (bram.make("create_character", name) for name in ("Ash", "Bo"))
    socket, other = listen(network, bram), listen(network, bram)
    socket.send({"type": "dials", "query": f"dial.character={bo}"})
    assert "character" in by_id(pieces(socket.drain(), "parts"))
    assert other.drain() == []


def test_odd_pings_and_dials_leave_the_page_working(network, gm, bram):
    socket, frames = listen(network, bram), []
    for value in None, 7, ["a"], {"a": 1}, "\ud800\0", "&" * 5_000, "dial.character=%ff&dial.=":
        socket.send({"type": "ping", "looking": value, "focus": value})
        socket.send({"type": "dials", "query": value})
        socket.send({"type": value, "id": "last"})
        while not frames or frames[-1].get("id") != "last":
            frames += socket.until("reply")
        assert "server_error" not in json.dumps(frames)
        frames.clear()
    assert "error" not in socket.ask(command("say", text="Hi"))


def test_a_knock_is_shown_to_the_gm_alone_until_it_lapses(network, gm, bram, nim, monkeypatch):
    own, other = listen(network, gm), listen(network, nim)
    knocks.knock(Client().session, bram.seat, "127.0.0.1")
    assert "Bram asks to come back" in sent(own)
    assert other.drain() == []
    later = timezone.now() + KNOCK_LASTS
    monkeypatch.setattr(timezone, "now", lambda: later)
    gm.play("say", text="Hi")
    assert "Bram" not in by_id(pieces(own.drain(), "parts"))["knocks"]


def test_a_saved_roll_that_names_a_value_which_the_character_lacks_opens_its_form(network, bram):
    bram.make("create_character", "Ash")
    page = listen(network, bram)
    bram.play("save_roll", expression="1d4+2")
    assert "data-form" not in by_id(pieces(page.drain(), "parts"))["saved-rolls"]
    bram.play("save_roll", expression="1d4+@nothing")
    assert by_id(pieces(page.drain(), "parts"))["saved-rolls"].count("data-form") == 1
