from dataclasses import replace

import pytest

import rules
from rules import Move, Vocabulary
from rules.games.anesidora.hubris import Bargain, Hubris
from rules.registry import GAMES


class Impostor(Move):
    slug = "roll"


def test_two_moves_with_one_name_are_an_error():
    game = GAMES["freeform"]
    with pytest.raises(ValueError, match="Roll and Impostor both have the slug “roll”"):
        replace(game, vocabulary=game.vocabulary + Vocabulary(moves=(Impostor,)))


def test_one_move_listed_twice_is_no_error():
    game = GAMES["freeform"]
    again = Vocabulary(moves=game.vocabulary.moves)
    assert replace(game, vocabulary=game.vocabulary + again).moves == game.moves


def test_a_package_declares_its_own_moves_but_not_their_bases_or_its_imports():
    moves = Vocabulary.declared_in("rules.games.anesidora").moves
    assert Hubris in moves
    assert Bargain not in moves
    assert GAMES["anesidora"].moves["set_status"] not in moves


def test_every_export_is_there():
    assert [name for name in rules.__all__ if not hasattr(rules, name)] == []
