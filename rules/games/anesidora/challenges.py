"""Challenges: a Fate Roll against a Difficulty, and the one Action that a Turn allows."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import JsonValue

from rules.common.sheets.status import require_in_play
from rules.core.characters import Character
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.late_reveals import has_changed
from rules.games.anesidora.events import pool_in_words
from rules.games.anesidora.faces import Pool
from rules.games.anesidora.fate_rolls import OpenFateRoll, chance_hint, throw
from rules.games.anesidora.late_reveals import as_first_rolled, is_of_an_earlier_round
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import Hero, SkillName
from rules.ui.cards import Line
from rules.ui.controls import Preview
from rules.values.audience import PUBLIC
from rules.values.model import Count, Edit, Number, Phrase, Value
from rules.values.refusal import Refusal
from rules.values.words import dotted, in_figures, possessive, signed

RUNNING_DICE = -2
RUNNING_COST = f"{in_figures(RUNNING_DICE)} dice"
# Each is a number of dice and the reason for it.
Modifiers = tuple[tuple[int, str], ...]


def scene_of(table: Table) -> AnesidoraScene:
    return table.state.current(AnesidoraScene)


def circumstances(state: State, hero: Character | None) -> Modifiers:
    """The dice that apply to any Challenge of this Hero's now."""
    if not isinstance(hero, Hero):
        return ()
    scene = state.current(AnesidoraScene)
    running = scene.doings_of(hero).running and scene.is_turn_of(hero)
    return (RUNNING_DICE if running else 0, "running"), (hero.boost, "item")


def has_action(state: State, character: Character) -> bool:
    scene = state.current(AnesidoraScene)
    free = scene.phase == "idle" or (scene.is_turn_of(character) and not scene.doings_of(character).acted)
    return free and state.is_present(character)


def require_present(table: Table, character: Character) -> None:
    require_in_play(table)
    table.require(table.state.is_present(character), "not_there", f"{character.name} is not in the Scene.")


def require_turn(table: Table, character: Character) -> None:
    """With the deck put away, anyone may act."""
    require_present(table, character)
    scene = scene_of(table)
    in_turn = scene.phase == "idle" or scene.is_turn_of(character)
    table.require(in_turn, "not_your_turn", f"It is not {possessive(character.name)} Turn.")


def take_action(table: Table, character: Character) -> None:
    scene = scene_of(table)
    if scene.phase != "idle" and not is_of_an_earlier_round(table):
        acted = scene.doings_of(character).acted
        table.require(not acted, "action_used", f"{character.name} has used this Turn’s one Action.")
        table.put(scene.noting(character, acted=True))


def face_challenge(table: Table, hero: Hero) -> None:
    """Any Challenge uses up an item's dice, and one in the Hero's Turn rules out starting to run."""
    used_since = as_first_rolled(table) and has_changed(table, hero, "boost")
    if hero.boost and not used_since:
        table.put(hero.but(boost=0))
    if (scene := scene_of(table)).is_turn_of(hero) and not is_of_an_earlier_round(table):
        table.put(scene.noting(hero, challenged=True))


DIFFICULTY = Edit("Difficulty", presets=("0", "1", "2", "3", "4"), suggests=2)


class Sum(Value):
    """The terms that make up a pool."""

    skill: str
    total: int
    difficulty: int
    modifiers: Modifiers = ()

    @property
    def pool(self) -> Pool:
        return Pool.of(self.total - self.difficulty + sum(dice for dice, _ in self.modifiers))

    @property
    def working(self) -> tuple[Line, ...]:
        terms = [f"{signed(dice)} {reason}" for dice, reason in self.modifiers if dice]
        text = " ".join((f"{self.skill} {self.total} − Difficulty {self.difficulty}", *terms))
        return (Line(label="Pool", text=f"{text} = {pool_in_words(self.pool)}"),)


class FateRoll(Move):
    """A Fate Roll of a Hero's `skill` or a `skill_total`. Typed dice are side numbers, Fate Dice first."""

    slug = "fate_roll"
    caption = "Fate Roll"
    rolls = True
    when_asked: ClassVar[Mapping[str, JsonValue]] = {"forced": True}

    skill: Annotated[SkillName | None, Edit("Skill", needs="character")] = None
    skill_total: Annotated[Number | None, Edit("Skill Total", needs="nobody")] = None
    difficulty: Annotated[Count, DIFFICULTY]
    modifier: Annotated[Number, Edit("Extra dice")] = 0
    note: Annotated[Phrase, Edit("What for")] = ""
    # A Challenge forced on the Hero does not use their Action.
    forced: bool = False

    @property
    def summary(self) -> str:
        return f"{(self.skill or 'fate').capitalize()} at Difficulty {self.difficulty}"

    def _sum(self, state: State, hero: Character | None) -> Sum:
        total = self.skill_total
        if total is None and self.skill and isinstance(hero, Hero):
            total = hero.skills.total(self.skill)
        if total is None:
            raise Refusal(
                "invalid", "Give a Skill Total, or a Hero and one of their skills.", field="skill_total"
            )
        skill = (self.skill or "skill").capitalize()
        modifiers = (*circumstances(state, hero), (self.modifier, "modifier"))
        return Sum(skill=skill, total=total, difficulty=self.difficulty, modifiers=modifiers)

    def preview(self, view: View) -> Preview:
        terms = self._sum(view.state, view.character)
        return Preview(chance_hint(view, terms.pool), terms.working)

    def play(self, table: Table) -> None:
        require_in_play(table)
        terms = self._sum(table.state, table.character)
        if isinstance(table.character, Hero):
            self._take_its_toll(table, table.character)
        title = dotted(terms.skill if self.skill else "Fate Roll", self.note)
        roll = OpenFateRoll(id=table.new_id(), who=table.who, pool=terms.pool, forced=self.forced)
        throw(table, roll, title, terms.working)

    def _take_its_toll(self, table: Table, hero: Hero) -> None:
        """In the Hero's own Turn a Challenge is their Action. At any other time it can only be forced."""
        scene = scene_of(table)
        if scene.is_turn_of(hero) and not self.forced and not is_of_an_earlier_round(table):
            table.require(
                not scene.doings_of(hero).acted,
                "action_used",
                f"{hero.name} has used this Turn’s one Action.",
                retry={"label": "This one is forced on me", "args": {"forced": True}},
            )
            table.put(scene.noting(hero, acted=True))
        face_challenge(table, hero)
        if self.forced:
            close_crossings(table, hero)


class CrossingPrompt(Prompt):
    """Offers the Challenge that Difficult Terrain forces. The GM says if it is another, or none."""

    kind = "crossing"

    zones: Annotated[str, PUBLIC]


def close_crossings(table: Table, hero: Hero) -> None:
    table.remove(*(prompt for prompt in table.state.all(CrossingPrompt) if prompt.character == hero.id))


class SkipCrossing(Move):
    """Cross Difficult Terrain without a roll, as the GM has allowed."""

    slug = "skip_crossing"
    caption = "No roll"

    def play(self, table: Table) -> None:
        hero = table.actor(Hero)
        if not any(prompt.character == hero.id for prompt in table.state.all(CrossingPrompt)):
            raise Refusal("settled", "That crossing has already been settled.")
        close_crossings(table, hero)
        table.note(f"{hero.name} needs no roll.")
