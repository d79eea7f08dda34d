from dataclasses import replace

import pytest

from rules.common.pictures import SetPicture
from rules.common.sheets.history import Revert
from tests.rules.table import ANA, GM


@pytest.fixture
def replaced(table, ash, monkeypatch):
    """The command that replaced Ash's first portrait, which has been erased since."""
    table.play(SetPicture(document=ash.id, picture="thaw/first"))
    played = table.play(SetPicture(document=ash.id, picture="thaw/second"))
    sources = table._sources
    monkeypatch.setattr(
        table, "_sources", lambda *past: replace(sources(*past), is_erased=lambda name: name == "thaw/first")
    )
    return played


def test_undo_leaves_out_an_erased_picture_and_tells_only_its_sender(table, ash, replaced):
    undone = table.undo(replaced)
    assert table[ash].portrait == ""
    assert "erased to save room" in str(undone.told(GM))
    assert "erased" not in str(undone.told(ANA))


def test_an_erased_portrait_cannot_be_reverted_to(table, ash, replaced):
    with table.refusing("gone", "erased to save room"):
        table.play(Revert(seq=replaced.seq, path="portrait"), character=ash)
