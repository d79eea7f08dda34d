"""Research: a task whose subject pays out once."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.common import tasks
from rules.common.editing import rewritten
from rules.core.documents import Member
from rules.core.events import Happened
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.table import Table
from rules.core.view import View
from rules.games.astro_inferno.facts import Lore
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.skills import RATED, Score
from rules.games.astro_inferno.tasks import ComplexTask, Positive, SetTask, advance, is_recorded, paid_by
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id, Name, Sentence
from rules.values.refusal import Refusal
from rules.values.words import dotted

_STATS = {"life": "Life", "sanity": "Sanity", "aura": "Aura"}
RAISABLE = {key: name for key, (name, _) in RATED.items()} | _STATS


def _raisable(view: View) -> Iterable[tuple[str, str]]:
    own = view.character.own_skills if isinstance(view.character, Sheet) else ()
    return [*RAISABLE.items(), *((skill.id, skill.name) for skill in own)]


class SetResearch(SetTask):
    """Set a research task. Its `name` is its subject, which pays out once in a campaign."""

    slug = "set_research"
    caption = "Set research"

    name: Annotated[Name, Edit("Subject")]
    information: Annotated[Sentence, Edit("What they learn")] = ""
    experience: Annotated[Score, Edit("Experience to share")] = 0
    increase: Annotated[Score, Edit("Points of lasting increase")] = 0
    raises: Annotated[
        Id | None,
        Edit("They raise", help="With none, each player chooses.", choices=lambda view: RAISABLE.items()),
    ] = None

    def play(self, table: Table) -> None:
        if self.raises not in (None, *RAISABLE):
            raise Refusal("invalid", "Choose a quality, a skill or a stat to raise.", field="raises")
        lore = Lore.of(table.state)
        paid = paid_by(lore, self.name)
        table.require(not paid, "researched", f"{self.name} has already paid out in this campaign.")
        # Overruled, the subject is open again.
        table.put(lore.but(researched=tuple(subject for subject in lore.researched if subject.id != paid)))
        tasks.begin_task(table, ComplexTask(id=table.new_id(), research=True, **self.model_dump()))


class TakeReward(Move):
    """Take a share of finished research: some experience, or points of increase on `raises`."""

    slug = "take_reward"
    caption = "Take a share"

    task: Id
    reward: Literal["experience", "increase"]
    amount: Annotated[Positive, Edit("How much")] = 1
    raises: Annotated[Id | None, Edit("Raise", choices=_raisable, needs="character")] = None

    def play(self, table: Table) -> None:
        sheet, task = table.actor(Sheet), table.find(ComplexTask, self.task)
        if not (task.research and task.done):
            raise Refusal("not_done", f"{task.name} has no reward to take yet.")
        # The GM may have finished it by changing its numbers.
        advance(table, task, 0)
        if not is_recorded(Lore.of(table.state), task):
            raise Refusal("researched", f"{task.name} has already paid out in this campaign.")
        table.require(
            Member(id=sheet.id) in task.workers,
            "not_a_participant",
            "Only those who took part share the reward.",
        )
        if self.amount > (left := getattr(task, self.reward)):
            raise Refusal("taken", f"Only {left} is left to share." if left else "That has all been taken.")
        takers = tuple(dict.fromkeys((*getattr(task, f"took_{self.reward}"), Member(id=sheet.id))))
        table.put(task.but(paid=True, **{self.reward: left - self.amount, f"took_{self.reward}": takers}))
        gain = self._raise(table, sheet, task) if self.reward == "increase" else "experience"
        if self.reward == "experience":
            table.put(sheet.but(experience=sheet.experience + self.amount))
        table.emit(
            Happened(text=dotted(f"{sheet.name} gains {self.amount} {gain}", task.name)),
            to=EVERYONE,
            about=[sheet],
        )

    def _raise(self, table: Table, sheet: Sheet, task: ComplexTask) -> str:
        key = task.raises or self.raises or ""
        if key in _STATS:
            track = getattr(sheet, key)
            table.put(sheet.but(**{key: track.but(maximum=track.maximum + self.amount).plus(self.amount)}))
            return _STATS[key]
        if (rating := sheet.rating(key)) is None:
            raise Refusal("invalid", "Choose a quality, a skill or a stat to raise.", field="raises")
        table.put(rewritten(sheet, {rating.path: rating.value + self.amount}))
        return rating.name


VOCABULARY = Vocabulary(moves=(SetResearch, TakeReward))
