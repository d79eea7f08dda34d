from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.past import Change
from rules.engine.text_edits import compact

WORDS = ("the", "old", "mill", "owes", "us", "a", "ferry", "\n", "龙", "🎲")
PROSE = " ".join(Random(1).choices(WORDS, k=11_000))


def change(before, after):
    return Change(kind="note_text", path=("note", "text"), before=before, after=after)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from([PROSE[:3_000], "a" * 3_000, "ab" * 1_500]),
    st.lists(
        st.tuples(st.integers(0, 3_000), st.integers(0, 400), st.text("ab \n", max_size=30)), max_size=8
    ),
)
def test_the_earlier_text_is_rebuilt_from_the_later(before, edits):
    after = before
    for start, cut, typed in edits:
        after = after[:start] + typed + after[start + cut :]
    assert compact(change(before, after)).in_full(after) == change(before, after)


@pytest.mark.parametrize(
    "text", [PROSE, "a line that repeats\n" * 2_200, "a" * 45_000], ids=lambda text: text[:6]
)
def test_a_few_characters_typed_at_far_ends_take_little_room(text):
    after = "New " + text[:20_000] + "middle" + text[20_010:] + " end"
    assert len(compact(change(text, after)).model_dump_json()) < 1_500


def test_a_text_that_is_replaced_outright_keeps_the_old_one():
    assert compact(change(PROSE, "x" * 300)).in_full("x" * 300).before == PROSE


@pytest.mark.parametrize(
    ("before", "after"), [("short", "shorter"), (None, PROSE), (3, 4)], ids=["short", "new", "number"]
)
def test_anything_else_is_stored_as_it_is(before, after):
    assert compact(change(before, after)) == change(before, after)


def test_an_edit_names_its_document_as_a_change_does():
    assert compact(change(PROSE, f"{PROSE}!")).document == "note"
