"""A secret is absent from the reply, the log, the view, and both the live and the replayed socket."""

import json

import pytest

from tests.web.play.clients import command

FACE = 987_654
BIG = {"expression": "1d1000000", "dice": [FACE]}


@pytest.fixture
def received(network, gm, bram, nim, spectator):
    bots = {"gm": gm, "bram": bram, "nim": nim, "spectator": spectator}
    sockets = {name: network.api(bot) for name, bot in bots.items()}
    frames = {name: socket.events() for name, socket in sockets.items()}

    def who_received(secret):
        for name, bot in bots.items():
            frames[name] += sockets[name].events()
            assert frames[name] == network.api(bot).events() == bot.events()
        # Times have six digits too.
        timeless = {name: [event | {"time": ""} for event in frames[name]] for name in bots}
        return {name for name, bot in bots.items() if str(secret) in json.dumps([timeless[name], bot.view()])}

    return who_received


def test_a_roll_for_the_gm_reaches_its_roller_and_the_gm(received, bram):
    assert bram.play("roll", **BIG, audience="gm")[0]["data"]["total"] == FACE
    assert received(FACE) == {"gm", "bram"}


@pytest.mark.parametrize(
    "body", [command("roll", **BIG, audience="blind"), command("chat", text="/blind 1d1000000", dice=[FACE])]
)
def test_a_blind_roll_reaches_only_the_gm_until_it_is_revealed(received, gm, bram, body):
    for _sent_and_resent in range(2):
        assert [event["text"] for event in bram.send(body).json()["events"]] == ["Bram rolled blind."]
    assert received(FACE) == {"gm"}
    gm.play("reveal", seq=gm.events()[-1]["seq"])
    assert received(FACE) == {"gm", "bram", "nim", "spectator"}


def test_a_requested_blind_roll_stays_blind(received, gm, bram):
    bram.make("create_character", "Ash")
    gm.play("request_roll", args={"expression": "1d1000000"}, secrecy="blind")
    bram.play("answer_request", prompt=bram.view()["prompts"][0]["id"], audience="all", dice=[FACE])
    assert received(FACE) == {"gm"}


def test_a_whisper_between_players_is_not_for_the_gm(received, bram, nim):
    bram.play("say", text="The key is mine", to=[nim.seat.key])
    assert received("The key") == {"bram", "nim"}


def test_a_hidden_npc_has_no_name_id_or_initiative(received, gm):
    lurker = gm.make("create_npc", "Lurker", hidden=True, values={"initiative": "1d1000000"})
    for _ in range(2):
        gm.play("roll_initiative", character=lurker, dice=[FACE])
    gm.play("begin_turns")
    assert received("Lurker") == received(lurker) == received(FACE) == {"gm"}


def test_a_gms_note_on_a_pc_is_not_for_its_player(received, gm, bram):
    gm.play("set_field", document=bram.make("create_character", "Ash"), path="gm_notes", value="A traitor")
    assert received("A traitor") == {"gm"}
