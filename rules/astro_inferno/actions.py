"""What a character can roll, with the chances; and the dashboard's row."""

from dataclasses import dataclass
from functools import lru_cache

from rules.astro_inferno.assists import allies
from rules.astro_inferno.board import at_hand
from rules.astro_inferno.establishing import known_facts
from rules.astro_inferno.facts import AS_WE_SAID
from rules.astro_inferno.offerings import MakeOffering
from rules.astro_inferno.reading import Reading
from rules.astro_inferno.scene import AstroScene
from rules.astro_inferno.sheet import AstroPc, Sheet
from rules.astro_inferno.skills import QUALITIES
from rules.astro_inferno.tasks import ComplexTask
from rules.audience import SHEET
from rules.characters import Character
from rules.controls import form_button, percent
from rules.game import Row
from rules.view import View
from rules.words import counted, dotted

LIKELY = 70
BEST = 6


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    value: int
    chance: int

    @property
    def likely(self) -> bool:
        return self.chance >= LIKELY


@dataclass(frozen=True)
class Actions:
    character: str
    qualities: tuple[Rollable, ...]
    # The best few, then the others that have a value, by name, and the rest.
    best: tuple[Rollable, ...]
    skills: tuple[Rollable, ...]
    untrained: tuple[Rollable, ...]
    modifier: int
    required: int
    panic: bool
    # A claim is either the id and name of one of `facts`, or the player's own words.
    claim: tuple[str, str] | None
    said: str
    facts: tuple[tuple[str, str], ...]
    # Each other character's id and name, and whether their extra action was an assist for this one.
    helpers: tuple[tuple[str, str, bool], ...]
    task: tuple[str, str] | None
    tasks: tuple[tuple[str, str], ...]
    # Changes with each check, which folds the extras away again.
    latest: int

    @property
    def by_key(self) -> dict[str, Rollable]:
        return {one.key: one for one in (*self.qualities, *self.best, *self.skills, *self.untrained)}


@lru_cache(maxsize=4096)
def _chance(goal: int, modifier: int, claims: int, required: int, panic: bool) -> int:
    return percent(Reading.of(goal, modifier=modifier, claims=claims, required=required, panic=panic).chance)


def actions(view: View) -> Actions | None:
    sheet, scene = view.character, view.state.current(AstroScene)
    if not isinstance(sheet, Sheet):
        return None
    modifier, required, panic = (
        view.dial("modifier", 0, -99, 99),
        view.dial("required", 0, 0, 99),
        bool(view.dial("panic", 0, 0, 1)),
    )
    claimed, said = view.dials.get("claim", ""), view.dials.get("said", "").strip()
    facts = {
        fact.id: fact.name
        for holder, fact in known_facts(view.state)
        if fact.id == claimed or at_hand(view, holder, fact)
    } | {"aloud": AS_WE_SAID}
    helpers = tuple(
        (
            other.id,
            view.who(other).short_name,
            bool(view.dial(f"assist-{other.id}", scene.spot(other.id).assists == sheet.id, 0, 1)),
        )
        for other in allies(view, sheet)
    )
    claims = bool(claimed in facts or said) + sum(helping for *_, helping in helpers)
    task = view.state.get(ComplexTask, view.dials.get("task"))
    task = task if task and not task.done else None
    needed = max(required, task.required if task else 0)
    rollables = [
        Rollable(
            r.key,
            r.name,
            r.value,
            _chance(r.value, modifier + (task.penalty_for(r.name) if task else 0), claims, needed, panic),
        )
        for r in sheet.ratings().values()
    ]
    skills = sorted((one for one in rollables if one.key not in QUALITIES), key=lambda one: one.name)
    best = sorted((one for one in skills if one.value), key=lambda one: -one.value)[:BEST]
    return Actions(
        character=sheet.id,
        qualities=tuple(one for one in rollables if one.key in QUALITIES),
        best=tuple(best),
        skills=tuple(one for one in skills if one.value and one not in best),
        untrained=tuple(one for one in skills if not one.value),
        modifier=modifier,
        required=required,
        panic=panic,
        claim=(claimed, facts[claimed]) if claimed in facts else None,
        said=said,
        facts=tuple(facts.items()),
        helpers=helpers,
        task=(task.id, task.name) if task else None,
        tasks=tuple((one.id, one.name) for one in view.state.all(ComplexTask) if not one.done),
        latest=scene.spot(sheet.id).latest,
    )


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    points = (
        counted(sheet.skill_points, "skill point") if view.knows(sheet, SHEET) and sheet.skill_points else ""
    )
    offering = form_button("Offering", MakeOffering, character=sheet.id, style="quiet")
    return Row(
        counters=("life", "sanity", "aura"),
        note=dotted(points, f"{sheet.experience} experience" if sheet.experience else ""),
        tags=tuple(fact.name for fact in sheet.facts if fact.negative),
        controls=(offering,) if view.seat.is_gm and isinstance(sheet, AstroPc) and sheet.in_play else (),
    )
