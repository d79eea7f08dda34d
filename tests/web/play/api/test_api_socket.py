from threading import Event

import pytest

from tabletop.campaigns.models import Campaign
from tabletop.live import feeds
from tabletop.live import hub as hub_module
from tabletop.live.hub import hub
from tabletop.live.room import SEAT_LOST, TRY_AGAIN
from tabletop.seating import seats
from tabletop.table import write
from tests.web.play.clients import PATIENCE, command


def texts(events):
    return [event["data"]["text"] for event in events]


def listen(network, bot):
    socket = network.api(bot)
    socket.drain()
    return socket


def say_unpublished(bot, text, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(hub, "publish", lambda update: None)
        bot.play("say", text=text)


def test_a_command_is_answered_after_its_events_and_everyone_gets_them(network, gm, bram):
    own, other, body = listen(network, bram), listen(network, gm), command("roll", expression="1d6")
    own.send(body)
    event = own.until("reply")
    assert event == [{"type": "event", "event": bram.events()[-1]}, {"type": "reply", "id": body["id"]}]
    assert other.drain() == event[:1]


def test_a_resent_command_is_answered_and_sends_nothing_again(network, bram):
    socket, body = listen(network, bram), command("roll", expression="1d6")
    socket.ask(body)
    socket.send(body)
    assert socket.until("reply") == [{"type": "reply", "id": body["id"]}]


def test_what_was_missed_is_replayed_once_and_in_order_however_long(network, gm, bram, monkeypatch):
    monkeypatch.setattr(feeds, "LONGEST_GAP", 2)
    after = bram.view()["seq"]
    for text in "abcde":
        gm.play("say", text=text)
        gm.play("say", text="secret", audience="gm")
    socket = network.api(bram, after=after)
    assert texts(socket.events()) == list("abcde")
    gm.play("say", text="f")
    assert texts(socket.events()) == ["f"]


def test_commands_during_the_replay_are_neither_lost_nor_answered_early(network, gm, bram, monkeypatch):
    has_read, may_go_on, committed, catch_up = Event(), Event(), Event(), feeds.EventFeed.catch_up

    def slowly(feed, attendees):
        result = catch_up(feed, attendees)
        has_read.set()
        may_go_on.wait(PATIENCE)
        return result

    def note(**kwargs):
        committed.set()

    monkeypatch.setattr(feeds.EventFeed, "catch_up", slowly)
    socket = network.api(bram, after=bram.view()["seq"])
    assert has_read.wait(PATIENCE)
    gm.play("say", text="theirs")
    write.committed.connect(note)
    socket.send(command("say", text="mine"))
    assert committed.wait(PATIENCE)
    may_go_on.set()
    assert texts(frame["event"] for frame in socket.until("reply") if "event" in frame) == ["theirs", "mine"]
    assert socket.events() == []


def test_the_next_publish_heals_a_lost_one(network, gm, monkeypatch):
    socket = listen(network, gm)
    say_unpublished(gm, "lost", monkeypatch)
    gm.play("say", text="next")
    assert texts(socket.events()) == ["lost", "next"]


def test_the_heartbeat_heals_a_lost_publish(network, gm, monkeypatch):
    monkeypatch.setattr(hub_module, "HEARTBEAT_SECONDS", 0.01)
    socket = listen(network, gm)
    say_unpublished(gm, "lost", monkeypatch)
    assert socket.until("event")[-1]["event"]["data"]["text"] == "lost"


def test_publishes_that_swap_places_or_repeat_go_out_in_order_and_once(network, gm, monkeypatch):
    socket, updates = listen(network, gm), []
    with monkeypatch.context() as patch:
        patch.setattr(hub, "publish", updates.append)
        gm.play("say", text="a")
        gm.play("say", text="b")
    for update in (*reversed(updates), *updates):
        hub.publish(update)
    assert texts(socket.events()) == ["a", "b"]


def test_a_ping_gets_a_pong(network, gm):
    socket = listen(network, gm)
    socket.send({"type": "ping"})
    assert socket.until("pong") == [{"type": "pong"}]


@pytest.mark.parametrize("query", [{"after": 1, "epoch": "another"}, {"after": 999}])
def test_another_epoch_or_a_number_from_the_future_starts_afresh(network, gm, query):
    epoch = gm.view()["epoch"]
    reset, *events, ready = network.api(gm, **query).drain()
    assert (reset, ready) == ({"type": "reset", "epoch": epoch}, {"type": "ready", "epoch": epoch})
    assert [frame["event"] for frame in events] == gm.events()


def test_a_removed_or_signed_out_seat_is_closed_and_hears_nothing_more(network, gm, bram, nim):
    sockets = [listen(network, bot) for bot in (bram, nim, gm)]
    seats.remove(bram.seat)
    seats.reissue_link(nim.seat, sign_out=True, by=gm.seat)
    gm.play("say", text="Afterwards")
    heard = [(texts(socket.events())[-1:], socket.closed_with) for socket in sockets]
    assert heard == [([], SEAT_LOST), (["Bram left the table."], SEAT_LOST), (["Afterwards"], None)]


def test_a_demoted_gm_stops_hearing_secrets(network, gm, bram):
    seats.change_role(bram.seat, "gm")
    socket = listen(network, bram)
    seats.change_role(bram.seat, "player")
    gm.play("say", text="secret", audience="gm")
    assert texts(socket.events()) == ["Bram is now a player."]


def test_the_heartbeat_closes_the_sockets_of_a_deleted_campaign(network, gm):
    socket = listen(network, gm)
    Campaign.objects.all().delete()
    network.run(hub.check())
    assert (socket.drain(), socket.closed_with) == ([], SEAT_LOST)


def test_one_sockets_failure_does_not_keep_a_frame_from_the_others(network, gm, bram):
    broken, sound = listen(network, gm), listen(network, bram)
    hub.rooms[gm.seat.campaign_id].listeners[0].feed.advance = None
    gm.play("say", text="Hi")
    assert texts(sound.events()) == ["Hi"]
    assert (broken.drain(), broken.closed_with) == ([], TRY_AGAIN)


def test_campaigns_do_not_hear_each_other(network, gm, stranger):
    socket = listen(network, stranger)
    gm.play("say", text="Hi")
    assert socket.drain() == []


def test_the_handshake_needs_a_token_for_that_campaign(network, gm, stranger):
    path, bearer = f"/api/v1/campaigns/{gm.seat.campaign_id}/socket", f"Bearer {gm.token}"
    assert network.open(path, authorization=bearer).accepted
    for authorization in "", "Bearer", "Bearer tt_unknown", f"Bearer {stranger.token}":
        assert not network.open(path, authorization=authorization).accepted
    assert not network.open(path, authorization=bearer, host="unknown.test").accepted
    assert not network.open(path, "a=1&" * 1_001, authorization=bearer).accepted
    assert not network.open("/nothing", authorization=bearer).accepted
