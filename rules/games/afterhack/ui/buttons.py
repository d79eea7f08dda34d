"""What a character can roll, with the chances; and the dashboard's row."""

from dataclasses import dataclass

from rules.common.editing import AddItem
from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.afterhack.checks import MOST_SKILLS, Chance, Check, ratings_of
from rules.games.afterhack.contests import Contest
from rules.games.afterhack.options import ATTRIBUTES, AfterhackOptions
from rules.games.afterhack.reading import probability
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import AfterhackNpc, Rating, Sheet
from rules.ui.controls import Control, button, form_button, percent
from rules.ui.rolls import Rollable
from rules.values.words import counted, dotted


@dataclass(frozen=True)
class Pick:
    """A skill or an ability, while several are being averaged."""

    name: str
    value: int
    picked: bool
    # What the "skills" dial becomes when it is tapped.
    toggle: str


@dataclass(frozen=True)
class Actions:
    # Empty for a GM who is acting for nobody.
    character: str
    controls: tuple[Control, ...] = ()
    modifier: int = 0
    averaging: bool = False
    skills: tuple[Rollable, ...] = ()
    abilities: tuple[Rollable, ...] = ()
    picks: tuple[Pick, ...] = ()
    # The sum of the skills that are picked.
    sum: str = ""
    # For someone who has no skills yet.
    first_skill: Control | None = None


def actions(view: View) -> Actions | None:
    sheet, options = view.character, view.state.one(AfterhackOptions)
    if not isinstance(sheet, Sheet):
        return Actions("", (form_button(Contest.caption, Contest),)) if view.seat.is_gm else None
    modifier = view.dial("modifier", 0, -99, 99)
    ratings = [
        *ratings_of(view.state, sheet, (skill.name for skill in sheet.skills)),
        *(sheet.ability(key, options) for key in ATTRIBUTES),
    ]
    words = view.dials.get("skills", "").split()
    places = [int(word) for word in words if word.isdecimal() and int(word) < len(ratings)]

    def pick(place: int, rating: Rating) -> Pick:
        after = [other for other in places if other != place] if place in places else [*places, place]
        return Pick(rating.name, rating.value, place in places, " ".join(map(str, after)))

    rows = tuple(_rollable(sheet, rating, modifier) for rating in ratings)
    averaging, picked = bool(view.dial("averaging", 0, 0, 1)), [ratings[place] for place in places]
    chance = Chance.of(picked, (modifier, "")) if averaging and picked else None
    check = Check(using=tuple(rating.name for rating in picked[:MOST_SKILLS]), modifier=modifier)
    hint = chance.preview.hint if chance else ""
    average = button("Roll the average", check, character=sheet.id, hint=hint, style="primary")
    add = form_button("Add a skill", AddItem, args={"document": sheet.id, "path": "skills"}, icon="plus")
    return Actions(
        character=sheet.id,
        controls=(average,) if chance else (),
        modifier=modifier,
        averaging=averaging,
        skills=rows[: -len(ATTRIBUTES)],
        abilities=rows[-len(ATTRIBUTES) :],
        picks=tuple(pick(*pair) for pair in enumerate(ratings)) if averaging else (),
        sum=chance.sum if chance else "",
        first_skill=None if sheet.skills else add,
    )


def _rollable(sheet: Sheet, rating: Rating, modifier: int) -> Rollable:
    roll = button(rating.name, Check(using=(rating.name,), modifier=modifier), character=sheet.id)
    chance = percent(probability(rating.value + modifier))
    return Rollable(rating.name, roll, chance, f"{rating.value} · {rating.effect_die}")


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    known = dotted(
        f"Armour {sheet.armour}", f"Fighting {sheet.fighting}" if isinstance(sheet, AfterhackNpc) else ""
    )
    aim = next((aim for aim in view.state.current(AfterhackScene).aims if aim.id == sheet.id), None)
    aimed = view.state.get(Sheet, aim.target) if aim else None
    note = dotted(known, counted(sheet.actions(view.state.one(AfterhackOptions)), "action"))
    return Row(
        counters=("hit_points",),
        note=note,
        known=known,
        tags=(f"Aim +{aim.bonus} at {aimed.name}",) if aim and aimed else (),
    )
