"""Making a character: choosing skills, and keeping to the budget."""

from rules.core.moves import Move
from rules.core.table import Table
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.sheet import InfinityPc, Sheet
from rules.games.infinity.skills import UNTRAINED, Skill, SkillName, name_of
from rules.values.audience import Secrecy
from rules.values.words import possessive


class ChooseSkill(Move):
    """Choose one of the four skills that start at 0, or with `chosen` off put it back to untrained."""

    slug = "choose_skill"
    caption = "Choose a skill"

    skill: SkillName
    chosen: bool = True

    def play(self, table: Table) -> None:
        sheet = table.actor(Sheet)
        if sheet.skills.of(self.skill).chosen == self.chosen:
            return
        level = max(0, sheet.skills.of(self.skill).level) if self.chosen else UNTRAINED
        table.put(sheet.but(skills=sheet.skills.but(**{self.skill: Skill(level=level, chosen=self.chosen)})))
        text = f"{sheet.name}: {name_of(self.skill)} is {'chosen' if self.chosen else 'no longer chosen'}"
        table.note(text, to=sheet.readers(table.state, Secrecy.SHEET))


def keep_to_budget(table: Table) -> None:
    """Whichever move bought the gear. A budget that is lowered takes nothing away, and only stops more."""
    budget = table.state.one(InfinityOptions).budget
    for pc in table.state.all(InfinityPc):
        spent = None if budget is None or pc.veteran else pc.gear_cost
        if budget is not None and spent is not None and pc.spent is not None and not table.ledger.undone:
            table.require(
                spent <= max(budget, pc.spent),
                "over_budget",
                f"The equipment budget is {budget:g}, and {possessive(pc.name)} gear would cost {spent:g}.",
            )
        if spent != pc.spent:
            table.put(pc.but(spent=spent))
