"""Reading what a seat sends."""

from functools import reduce

import pytest

from rules.common.sheets.creating import SetHidden
from rules.core.commands import DEEPEST, Command, Order
from rules.registry import GAMES
from tests.rules.table import MemoryTable, refused

ROLL = {"id": "1", "move": "roll", "args": {"expression": "1d6"}}


def test_a_command_is_an_order_with_an_id_and_null_means_the_default():
    command = Command.read(ROLL | {"audience": None, "dice": [4]})
    assert (command.order, command.dice) == (Order(move="roll", args={"expression": "1d6"}), (4,))


@pytest.mark.parametrize(
    ("body", "saying"),
    [
        ([ROLL], "a JSON object"),
        (ROLL | {"args": {"label": "a\0b"}}, "cannot be stored"),
        (ROLL | {"args": {"\ud800": 1}}, "cannot be stored"),
        (ROLL | {"args": reduce(lambda inner, _: {"a": inner}, range(DEEPEST), {})}, "too deeply"),
        (ROLL | {"args": {"label": {1, 2}}}, "“args”"),
        (ROLL | {"speed": 1}, "“speed”"),
    ],
)
def test_a_malformed_command_says_what_is_wrong(body, saying):
    with refused("malformed", saying):
        Command.read(body)


def test_a_refusal_names_its_code_and_the_field_at_fault():
    table = MemoryTable(GAMES["freeform"])
    with refused("unknown_move", "Freeform has no move called “fly”"):
        table.send("fly")
    with refused("character_needed") as caught:
        table.play(SetHidden(hidden=True))
    sentence = "Choose a character who can do this."
    assert caught.value.as_json() == {"code": "character_needed", "message": sentence, "field": "character"}


def test_a_move_with_nothing_more_to_say_is_summed_up_by_its_caption():
    assert SetHidden(hidden=True).summary == "Hide or reveal"
