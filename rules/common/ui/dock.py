"""The dock: the few things that one seat is likely to do now."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.common.ui.targets import Mark, chosen_of, standing_opponents
from rules.core.characters import Character
from rules.core.view import View
from rules.maps.units import whole
from rules.ui.cards import Who
from rules.ui.controls import Control
from rules.ui.rolls import Chance, Rollable, likeliest
from rules.values.words import listed

C = TypeVar("C", bound=Character)

# With More, these fill one row of a phone beside an attack, and two rows without one.
BESIDE_A_LEAD = 3
WITHOUT_A_LEAD = 5
# Only so many of the nearest opponents are tried for one in reach.
MOST_TRIED = 8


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
    # Whether a circle or a cone on the map would choose whom the lead hits.
    aims: bool = False
    # Each of those by id, with the chance that the map shows beside them.
    chances: tuple[tuple[str, str], ...] = ()

    @property
    def target(self) -> Mark | None:
        return chosen_of(self.marks)

    @property
    def legends(self) -> tuple[tuple[str, tuple[Chance, ...]], ...]:
        """What the figures on the rolls stand for: the commonest outcomes, then those of named rolls."""
        alike: dict[tuple[str, ...], list[Rollable]] = {}
        for roll in (roll for roll in self.rolls if roll.outcomes):
            alike.setdefault(tuple(outcome.name for outcome in roll.outcomes), []).append(roll)
        groups = sorted(alike.values(), key=len, reverse=True)
        legends = [(listed(one.roll.label for one in rolls), rolls[0].outcomes) for rolls in groups]
        return (("", legends[0][1]), *legends[1:]) if legends else ()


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


def aiming(
    view: View,
    actor: C,
    kind: type[C],
    reaches: Callable[[C], bool],
    distances: Callable[[View, Character, list[str]], Sequence[float]] | None = None,
) -> View:
    """The view with a target: the page's own, or else the nearest opponent in reach, or else the nearest."""
    chosen = view.state.get(kind, view.dials.get("target"))
    if chosen and chosen.id != actor.id and view.state.is_present(chosen):
        return view
    nearest = [
        view.state.needed(kind, id) for id in view.recall(_nearest, actor.id, distances or _on_the_map)
    ]
    target = next(filter(reaches, nearest), next(iter(nearest), None))
    return view.turned_to({**view.dials, "target": target.id}) if target else view


def _nearest(view: View, id: str, distances: Callable[..., Sequence[float]]) -> tuple[str, ...]:
    actor = view.state.needed(Character, id)
    ids = standing_opponents(view, actor)
    away = dict(zip(ids, distances(view, actor, ids), strict=True))
    return tuple(sorted(ids, key=away.__getitem__)[:MOST_TRIED])


def _on_the_map(view: View, actor: Character, ids: list[str]) -> list[float]:
    map = view.state.map
    if map is None or (here := map.place_of(actor.id)) is None:
        return [0] * len(ids)
    tokens, unit = map.by_id("tokens"), map.pixels_per_unit
    return [whole(here.distance_to(tokens[id].at) / unit) if id in tokens else 0 for id in ids]
