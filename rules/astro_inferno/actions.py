"""What a character can roll, with the chances; and the dashboard's row."""

from dataclasses import dataclass
from functools import lru_cache

from rules.astro_inferno.establishing import known_facts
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
    # Those with a value, the best first; and the rest.
    skills: tuple[Rollable, ...]
    untrained: tuple[Rollable, ...]
    modifier: int
    required: int
    panic: bool
    claim: str
    # Each other character's id and name, and whether their extra action was an assist for this one.
    helpers: tuple[tuple[str, str, bool], ...]
    task: tuple[str, str] | None

    @property
    def by_key(self) -> dict[str, Rollable]:
        return {one.key: one for one in (*self.qualities, *self.skills, *self.untrained)}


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
    claim = next((fact.name for _, fact in known_facts(view.state) if fact.id == view.dials.get("claim")), "")
    others = [
        other for other in view.state.present(Sheet) if other != sheet and not getattr(other, "enemy", False)
    ]
    helpers = tuple(
        (
            other.id,
            view.who(other).short_name,
            bool(view.dial(f"assist-{other.id}", scene.spot(other.id).assists == sheet.id, 0, 1)),
        )
        for other in others
    )
    claims = bool(claim or view.dials.get("said")) + sum(helping for *_, helping in helpers)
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
    skills = sorted((one for one in rollables if one.key not in QUALITIES), key=lambda one: -one.value)
    return Actions(
        character=sheet.id,
        qualities=tuple(one for one in rollables if one.key in QUALITIES),
        skills=tuple(one for one in skills if one.value),
        untrained=tuple(sorted((one for one in skills if not one.value), key=lambda one: one.name)),
        modifier=modifier,
        required=required,
        panic=panic,
        claim=claim,
        helpers=helpers,
        task=(task.id, task.name) if task else None,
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
