"""Each `surface-*.txt` lists what a release offered. Later versions may only add to it."""

from pathlib import Path

import pytest

from tests.released import surface


class Release:
    def __init__(self, path):
        self.lines = [line.split(" ", 1) for line in path.read_text(encoding="utf-8").splitlines()]
        self.games = self.lines[0][1].split()

    def listed(self, heading):
        found = set()
        for fact in (fact for start, fact in self.lines if start == heading):
            game, _, rest = fact.partition(" ")
            found |= {f"{slug} {rest}" for slug in self.games} if game == "every" else {fact}
        return found


@pytest.fixture(params=sorted(Path(__file__).parent.glob("surface-*.txt")), ids=lambda path: path.stem)
def release(request):
    return Release(request.param)


def test_every_move_field_route_flag_table_and_code_is_still_there(release):
    assert sorted(release.listed("has") - surface.facts()) == []


def test_no_released_move_event_or_document_requires_a_new_field(release):
    released = release.listed("has")
    newly_required = surface.required() - release.listed("requires")
    assert sorted(field for field in newly_required if field.rpartition(".")[0] in released) == []


def test_every_public_name_is_still_at_its_path_and_takes_the_same_arguments(release):
    assert sorted(filter(None, map(broken, release.listed("name")))) == []


def broken(line):
    name, bracket, before = line.removesuffix(")").partition("(")
    try:
        value = surface.look_up(name)
    except (ImportError, AttributeError):
        return f"{name} is gone"
    if bracket and not takes_the_same(before.split(), surface.parameters(value)):
        return f"{line} now takes {surface.parameters(value)}"
    return None


def takes_the_same(before, now):
    if now is None:
        return False
    positional = [[each.rstrip("?") for each in taken if each[0] != "*"] for taken in (before, now)]
    names, now_names = ({each.strip("*?") for each in taken} for taken in (before, now))
    needed, now_needed = ({each.strip("*") for each in taken if each[-1] != "?"} for taken in (before, now))
    return (
        positional[1][: len(positional[0])] == positional[0] and names <= now_names and now_needed <= needed
    )


@pytest.mark.parametrize(
    "line",
    [
        "rules.words:no_such_word",
        "rules.no_such_module:counted",
        "rules.state:State.no_such_member",
        "rules.words:counted(number one many? another?)",
        "rules.words:counted(one number many?)",
        "rules.words:counted(number one? many?)",
        "rules.words:counted(number)",
    ],
)
def test_a_break_is_noticed(line):
    assert broken(line)
