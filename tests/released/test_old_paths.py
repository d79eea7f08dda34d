"""`rules/moved.py` keeps the paths of earlier releases. test_surface.py checks each name."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from rules import COMMON, moved
from rules.games.anesidora.hubris import Hubris
from rules.registry import GAMES
from tests.rules.fate import FAILS, fate_roll
from tests.rules.table import MemoryTable

ROOT = Path(__file__).parents[2]


def test_an_old_path_gives_the_very_same_class():
    assert import_module("rules.anesidora.fate").Hubris is Hubris


@pytest.mark.parametrize("path", ["rules.anesidora.no_such_chapter", "rules.no_such_game"])
def test_a_path_that_never_was_is_not_found(path):
    with pytest.raises(ModuleNotFoundError):
        import_module(path)


def test_a_method_that_left_its_class_still_works():
    import_module("rules.anesidora.fate")
    table = MemoryTable(GAMES["anesidora"])
    failure = fate_roll(table, table.pc("Ione"), FAILS)
    assert [control.label for control in table.state.documents[failure.id].acceptances()] == [
        "Accept failure"
    ]


def test_a_game_can_still_be_put_together_from_its_chapters():
    vocabulary = COMMON + import_module("rules.anesidora.fate").VOCABULARY
    assert Hubris in vocabulary.moves
    assert vocabulary.after_move == COMMON.after_move


def test_nothing_in_the_project_imports_an_old_path():
    rows = [row.replace(":", "").split() for row in moved.TABLE.strip().splitlines()]
    gone = "|".join(re.escape(old) for old, *homes in rows if old not in homes)
    old_import = re.compile(rf"^\s*(?:from|import) rules\.(?:{gone})\b", re.MULTILINE)
    files = [file for folder in ("rules", "tabletop", "tests") for file in (ROOT / folder).rglob("*.py")]
    assert old_import.search("from rules.anesidora.fate import Hubris")
    assert [file for file in files if old_import.search(file.read_text(encoding="utf-8"))] == []
