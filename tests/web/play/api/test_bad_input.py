"""Each bad message gets the same refusal by HTTP and by socket, and changes nothing."""

import json

import pytest

from rules.values import limits
from tabletop.sheets.models import Character
from tests.web.play.clients import call, command, refusal

AWKWARD = 'D\'Arc "Ash" <b> & Co'
D6 = {"expression": "1d6"}


def nested(depth):
    return "[" * depth + "]" * depth


def raw(args, move="roll"):
    return f'{{"id": "raw", "move": "{move}", "args": {args}}}'


BAD = [
    ("malformed", "JSON", ["", "{", b"\xff\xfe\x00", nested(100_000), "1" * 5_000]),
    ("malformed", "JSON", [raw('{"expression": NaN}'), raw('{"a": 1e999}'), raw('{"a": -Infinity}')]),
    ("malformed", "object", ["[]", "null", "7", '"roll"', raw("[]")]),
    ("malformed", "needed", [{}, {"move": "roll"}, {"id": "a"}]),
    ("malformed", "“id”", [command("roll", **D6) | {"id": id} for id in ("", "x" * 65, 7, ["a"])]),
    ("malformed", "“colour”", [command("roll", **D6) | {"colour": "red"}]),
    ("malformed", "“audience”", [command("roll", **D6, audience="nobody")]),
    ("malformed", "“dice”", [command("roll", **D6, dice=d) for d in ("4", ["4"], [1.5], [True], [1] * 1001)]),
    ("malformed", "stored", [command("say", text=text) for text in ("a\0b", "\ud800")]),
    ("malformed", "nested", [raw(f'{{"a": {nested(50)}}}')]),
    ("unknown_move", "no move", [command("fly"), command("__class__"), command("fate_roll")]),
    ("invalid", "needed", [command("roll"), command("say")]),
    ("invalid", "text", [command("roll", expression=6), command("say", text=["Hi"])]),
    ("invalid", "4,000", [command("say", text="x" * 4_001)]),
    ("invalid", "100", [command("create_character", name="x" * 101)]),
    ("invalid", "50,000", [command("create_character", name="Ash", values={"notes": "x" * 50_001})]),
    ("invalid", "at most", [command("undo", seq=10**30), command("roll_again", seq=2**63)]),
    ("limit", "1,000", [command("roll", expression="100000000d20")]),
    ("limit", "1,000", [command("say", text="[[600d6]] [[600d6]]")]),
    ("limit", "1,000,000", [command("roll", expression="1d1000001")]),
    ("limit", "500", [command("roll", expression="1+" * 250 + "1")]),
    ("limit", "20", [command("roll", expression="(" * 21 + "1" + ")" * 21)]),
    ("too_large", "256 KB", [command("say", text="x" * 256 * 1024), command("say", text="x" * 3_000_000)]),
]


@pytest.mark.parametrize(("code", "words", "bodies"), BAD, ids=[f"{code} {words}" for code, words, _ in BAD])
def test_a_bad_command_is_refused_in_words(gm, network, code, words, bodies):
    socket, before = network.api(gm), gm.everything()
    for body in bodies:
        response = gm.send(body)
        assert refusal(response) == (413 if code == "too_large" else 422, code)
        assert words in response.json()["error"]["message"]
        assert socket.ask(body)["error"] == response.json()["error"]
    assert gm.everything() == before
    assert "error" not in socket.ask(command("roll", **D6))


@pytest.mark.parametrize("body", [command("say", text="x" * 300_000), {"id": 7}, {"id": "a", "move": 1e999}])
def test_a_refusal_is_addressed_to_the_id_that_was_sent(gm, network, body):
    reply = network.api(gm).ask(body)
    assert (reply["id"], "error" in reply) == (body["id"], True)


@pytest.mark.parametrize("dice", [[], [3], [3, 4, 5], [3, 7], [0, 3], [3, 10**30]])
def test_too_few_too_many_or_impossible_faces_are_refused(bram, dice):
    before = bram.everything()
    assert refusal(bram.attempt("roll", expression="2d6", dice=dice))[0] == 422
    assert bram.everything() == before


def test_the_gm_can_turn_typed_dice_off(gm, bram):
    gm.play("set_field", document="options", path="typed_dice", value=False)
    assert refusal(bram.attempt("roll", **D6, dice=[6])) == (422, "typed_dice_off")


@pytest.mark.parametrize(
    "body",
    [
        "",
        "{",
        "[]",
        "null",
        {},
        {"name": 7},
        {"name": " "},
        {"name": "x" * 101},
        {"name": "a\0"},
        {"name": "\ud800"},
    ],
    ids=ascii,
)
def test_a_bad_name_makes_no_campaign_and_no_seat(gm, body):
    campaign = body | {"game": "freeform"} if isinstance(body, dict) else body
    assert refusal(call("/campaigns", campaign, gm.token))[0] == 422
    assert refusal(call(f"/invites/{gm.seat.campaign.invite}/join", body))[0] == 422
    assert len(gm.view()["seats"]) == 1


@pytest.mark.parametrize("size", [300_000, 3_000_000])
def test_a_huge_body_is_too_large_on_any_route(gm, size):
    assert refusal(call("/campaigns", {"name": "x" * size, "game": "freeform"}, gm.token)) == (
        413,
        "too_large",
    )


def test_an_unknown_game_is_answered_with_the_known_ones(gm):
    response = call("/campaigns", {"name": "Mine", "game": "chess"}, gm.token)
    assert refusal(response) == (422, "invalid")
    assert "freeform" in response.json()["error"]["message"]


@pytest.mark.parametrize("after", ["x", "-1", "1.5", "9" * 30, "0" + "&a=1" * 1_001], ids=lambda a: a[:9])
def test_a_bad_event_number_is_refused(gm, after):
    assert refusal(gm.get(f"/events?after={after}")) == (422, "malformed")


def test_another_campaigns_id_and_a_hidden_one_are_refused_like_an_unknown_one(gm, bram, stranger):
    foreign, hidden = stranger.make("create_character", "Far"), gm.make("create_npc", "Lurker", hidden=True)

    def answers(bot, id):
        attempts = [
            bot.attempt("roll", **D6, character=id),
            bot.attempt("set_field", document=id, path="name", value="Mine"),
            bot.attempt("answer_request", prompt=id),
            bot.attempt("say", text="Psst", to=[id]),
        ]
        assert {response.status_code for response in attempts} == {422}
        return [response.json() for response in attempts]

    assert answers(bram, foreign) == answers(bram, hidden) == answers(bram, "000000000000")
    assert answers(gm, foreign) == answers(gm, stranger.seat.key) == answers(gm, "000000000000")


def test_markup_in_a_name_stays_as_typed_and_can_be_whispered_to(gm):
    joined = call(f"/invites/{gm.seat.campaign.invite}/join", {"name": AWKWARD}).json()
    gm.play("chat", text=f"/w {AWKWARD} Psst")
    heard = call(f"/campaigns/{gm.seat.campaign_id}/events", token=joined["token"]).json()["events"][-1]
    assert heard["text"] == f"Gwen whispers to {AWKWARD}: Psst"


def test_a_full_table_says_how_many_it_seats(gm, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 1)
    assert refusal(call(f"/invites/{gm.seat.campaign.invite}/join", {"name": "Bram"})) == (422, "full")


def test_characters_that_are_not_at_hand_count_towards_the_limit(gm, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    for name in "AB":
        gm.make("create_npc", name, enter=False)
    assert refusal(gm.attempt("create_character", name="Ash", overrule=["limit"])) == (422, "limit")
    assert Character.objects.count() == 2


@pytest.mark.parametrize("value", ["", "abc", 1.5, 10**30, [], {"a": 1}, None], ids=json.dumps)
def test_a_number_field_takes_only_a_number(bram, value):
    ash, path = bram.make("create_character", "Ash"), "hit_points.current"
    before = bram.everything()
    assert refusal(bram.attempt("set_field", document=ash, path=path, value=value)) == (422, "invalid")
    assert bram.everything() == before
