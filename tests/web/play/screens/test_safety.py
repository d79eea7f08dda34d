"""The X-card, and lines and veils."""

import json

import pytest

from rules.values.refusal import Refusal
from tabletop.table import write
from tabletop.table.models import Command, Event, Record, Revision
from tabletop.table.snapshots import Credential


def send(bot, move, *, id=None, args=None, **settings):
    body = {"id": id or f"{move}-{Command.objects.count()}", "move": move, "args": args or {}, **settings}
    return write.submit(Credential.of(bot.seat), body).as_json()


def refusal(bot, move, **body):
    with pytest.raises(Refusal) as caught:
        send(bot, move, **body)
    return caught.value.code


@pytest.mark.parametrize(("move", "args"), [("x_card", {}), ("add_boundary", {"name": "Spiders"})])
def test_nothing_stored_or_sent_tells_who_used_a_safety_tool(gm, bram, nim, move, args):
    hero = send(bram, "create_character", args={"name": "Ash"})[0]["data"]["document"]
    last = Event.objects.latest("seq").seq
    for _ in range(2):
        send(bram, move, id="my-own-id", args=args, character=hero, audience="gm", dice=[])
    rows = [
        *Command.objects.filter(seq__gt=last).values(),
        *Event.objects.filter(seq__gt=last).values(),
        *Revision.objects.filter(command__seq__gt=last).values(),
        *Record.objects.filter(kind="safety").values(),
    ]
    kept = json.dumps(rows, default=str)
    assert len(rows) >= 6
    for trace in (bram.seat.key, "Bram", hero, "my-own-id"):
        assert trace not in kept
    assert not any(command.digest for command in Command.objects.filter(seq__gt=last))
    told = [[event for event in bot.events() if event["seq"] > last] for bot in (gm, bram, nim)]
    assert told[0] == told[1] == told[2] != []
    assert refusal(gm, "undo", args={"seq": last + 1}) in ("not_undoable", "paused")


def test_the_x_card_stops_play_for_everyone_but_not_talk_until_the_gm_resumes(gm, bram, spectator):
    send(spectator, "x_card")
    for bot in (gm, bram):
        assert refusal(bot, "roll", args={"expression": "1d6"}) == "paused"
        assert refusal(bot, "chat", args={"text": "/roll 1d6"}) == "paused"
        assert send(bot, "chat", args={"text": "Are we all right?"})[0]["kind"] == "say"
    assert refusal(gm, "create_npc", args={"name": "Wolf"}, overrule=["paused"]) == "paused"
    assert refusal(bram, "resume") == "forbidden"
    send(gm, "resume")
    assert send(bram, "roll", args={"expression": "1d1"})[0]["data"]["total"] == 1


def test_a_veil_can_become_a_line_but_a_line_never_a_veil(gm, bram):
    for name, kind in (("Spiders", "veil"), ("spiders", "line"), ("SPIDERS", "veil")):
        send(bram, "add_boundary", args={"name": name, "kind": kind})
    (boundary,) = Record.objects.get(kind="safety").data["boundaries"]
    assert boundary["kind"] == "line"
    assert refusal(bram, "remove_boundary", args={"boundary": boundary["id"]}) == "forbidden"
    send(gm, "remove_boundary", args={"boundary": boundary["id"]})
    assert Record.objects.get(kind="safety").data["boundaries"] == []
