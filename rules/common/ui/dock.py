"""The dock: the few things that one seat is likely to do now."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from rules.common.ui.targets import Mark, chosen_of, is_opponent, is_out
from rules.core.characters import Character
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control
from rules.ui.rolls import Rollable, likeliest

C = TypeVar("C", bound=Character)

# With More, these fill one row of a phone beside an attack, and two rows without one.
BESIDE_A_LEAD = 3
WITHOUT_A_LEAD = 5


@dataclass(frozen=True)
class Dock:
    """With no `who`, it is not this seat's moment, and the page says whom the table waits for."""

    who: Who | None = None
    note: str = ""
    marks: tuple[Mark, ...] = ()
    # The one loud button.
    lead: Control | None = None
    others: tuple[Control, ...] = ()
    rolls: tuple[Rollable, ...] = ()

    @property
    def target(self) -> Mark | None:
        return chosen_of(self.marks)


def dock_of(
    who: Who,
    rolls: Iterable[Rollable],
    *,
    note: str = "",
    marks: tuple[Mark, ...] = (),
    lead: Control | None = None,
    others: Iterable[Control] = (),
) -> Dock:
    """As many of the other controls and the likeliest rolls as there is room for, with at least one roll."""
    room = BESIDE_A_LEAD if lead else WITHOUT_A_LEAD
    kept = tuple(others)[: room - 1]
    return Dock(who, note, marks, lead, kept, likeliest(rolls, room - len(kept)))


def acting_for(view: View, character: Character) -> View:
    return view.turned_to({**view.dials, "character": character.id})


def aiming(view: View, actor: C, kind: type[C], reaches: Callable[[C], bool]) -> View:
    """The view with a target: the page's own, or else the nearest opponent in reach, or else the nearest."""
    others = [other for other in view.state.present(kind) if other.id != actor.id]
    if any(other.id == view.dials.get("target") for other in others):
        return view
    standing = [one for one in others if is_opponent(actor, one) and not (one.is_hidden or is_out(view, one))]
    standing.sort(key=lambda other: _distance(view, actor, other))
    target = next(filter(reaches, standing), next(iter(standing), None))
    return view.turned_to({**view.dials, "target": target.id}) if target else view


def _distance(view: View, actor: Character, other: Character) -> int:
    map = view.state.map
    return (map.between(actor.id, other.id, map.unit) or 0) if map else 0
