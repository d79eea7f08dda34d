"""What a Hero can roll, with the chances."""

from dataclasses import dataclass

from rules.anesidora.faces import Pool
from rules.anesidora.options import AnesidoraOptions
from rules.anesidora.sheet import SKILLS, Hero
from rules.controls import percent
from rules.view import View

DIFFICULTIES = range(6)
LIKELY = 60


@dataclass(frozen=True)
class SkillRow:
    name: str
    total: int
    chance: int | None

    @property
    def likely(self) -> bool:
        return (self.chance or 0) >= LIKELY


@dataclass(frozen=True)
class Actions:
    hero: str
    difficulty: int
    modifier: int
    skills: tuple[SkillRow, ...]
    difficulties: range = DIFFICULTIES


def actions(view: View) -> Actions | None:
    hero = view.character
    if not isinstance(hero, Hero):
        return None
    options = view.state.one(AnesidoraOptions)
    difficulty, modifier = view.dial("difficulty", 2, 0, DIFFICULTIES[-1]), view.dial("modifier", 0, -99, 99)
    rows = []
    for name in SKILLS:
        total = hero.skills.total(name)
        chance = options.chance(Pool.of(total - difficulty + modifier))
        rows.append(SkillRow(name, total, None if chance is None else percent(chance)))
    return Actions(hero.id, difficulty, modifier, tuple(rows))
