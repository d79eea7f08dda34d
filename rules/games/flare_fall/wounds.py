"""Losing HP, being downed, and what a maximum HP of 0 leaves a player to choose."""

from typing import Annotated, Literal

from rules.common.sheets.status import following_health
from rules.common.turns.initiative import OrderedScene
from rules.core.events import Remark
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import Prompt
from rules.core.table import Table
from rules.dice.source import d
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.sheet import FlareNpc, FlarePc, Sheet
from rules.games.flare_fall.tags import FOCUSES, Tag
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id
from rules.values.words import counted, possessive


def lose_hp(table: Table, sheet: Sheet, amount: int) -> Sheet:
    """What a player character cannot lose becomes wounds."""
    beyond = max(0, amount - sheet.hp.current)
    sheet = sheet.but(hp=sheet.hp.plus(-amount))
    if isinstance(sheet, FlarePc):
        sheet = sheet.but(wounds=sheet.wounds + min(beyond, sheet.hp.maximum))
    table.put(sheet)
    return sheet


def follow_the_sheet(table: Table, sheet: Sheet) -> None:
    """Keep what is derived in step: the maximums, being downed, and focus."""
    options, before = table.state.one(FlareOptions), sheet
    if isinstance(sheet, FlarePc):
        # A character who was at 0 is not healed by a change of maximum.
        hp = sheet.hp.up_to(sheet.most_hp(options))
        sheet = sheet.but(hp=hp.but(current=0) if sheet.downed and not sheet.hp.current else hp)
    if isinstance(sheet, FlareNpc) and sheet.learned_of not in (None, sheet.id):
        sheet = sheet.but(analyzed=False, hacked_tier=0, learned_of=None)
    most = sheet.most_ap(options) // (2 if sheet.has("stunned") else 1)
    in_combat = bool(table.state.current(OrderedScene).round) and sheet.ap.maximum
    was_out, out = sheet.downed, sheet.hp.current == 0
    left = sheet.ap.current
    if isinstance(sheet, FlareNpc) and out:
        most = min(1, most)
    elif isinstance(sheet, FlareNpc) and was_out:
        left = max(left, most - sheet.actions_taken)
    sheet = sheet.but(ap=sheet.ap.but(maximum=most, current=min(left, most) if in_combat else most))
    sheet = following_health(sheet.but(downed=out), was_out=was_out, out=out)
    if sheet.has("dazed") or (out and not was_out):
        sheet = sheet.without(*FOCUSES)
    if sheet != before:
        table.put(sheet)
    if isinstance(sheet, FlarePc):
        _at_the_end(table, sheet, newly=bool(before.hp.maximum))


def _at_the_end(table: Table, pc: FlarePc, *, newly: bool) -> None:
    if pc.hp.maximum:
        table.remove(*(prompt for prompt in table.state.all(LastChoice) if prompt.character == pc.id))
        if pc.spent or pc.has("last_action"):
            table.put(pc.without("last_action").but(spent=False))
    elif newly:
        card = table.tell(f"{possessive(pc.name)} maximum HP is 0.", to=EVERYONE)
        table.put(LastChoice(id=table.new_id(), card=card, character=pc.id))


Fate = Literal["last_action", "sit_out", "gm_decides"]


class ChooseFate(Move):
    """At a maximum HP of 0: a last action and death, sitting out 1d4 long rests, or the GM's decision."""

    slug = "choose_fate"
    caption = "Choose"

    prompt: Id
    fate: Fate

    def play(self, table: Table) -> None:
        prompt = table.owed(LastChoice, self.prompt)
        pc, text = table.find(FlarePc, prompt.character), "The GM decides."
        table.close(prompt)
        if self.fate == "last_action":
            table.put(pc.tagged(Tag(id=table.new_id(), name="One last action", condition="last_action")))
            text = "One last action, and then death."
        elif self.fate == "sit_out":
            rests = table.dice.roll(d(4))
            table.put(pc.but(rests_to_sit_out=rests, status="fled"))
            text = f"Sits out {counted(rests, 'seven-day rest')}."
        table.follow_up(prompt, Remark(label="Choice", text=text))


class LastChoice(Prompt):
    kind = "last_choice"


class Rest(Move):
    """The party rests. Eight hours restore HP, and seven days also heal wounds."""

    slug = "rest"
    caption = "Rest"
    by = GM_ONLY

    length: Annotated[Literal["eight_hours", "seven_days"], Edit("Length", control="buttons")] = "eight_hours"

    def play(self, table: Table) -> None:
        table.require(
            not table.state.current(OrderedScene).round, "in_combat", "Nobody rests in combat. End it first."
        )
        options, long = table.state.one(FlareOptions), self.length == "seven_days"
        table.notice(f"The party rests for {self.length.replace('_', ' ')}")
        for pc in table.state.all(FlarePc):
            if pc.owners and not pc.archived and pc.status != "dead":
                table.put(_rested(pc, options, long=long))


def _rested(pc: FlarePc, options: FlareOptions, *, long: bool) -> FlarePc:
    if pc.rests_to_sit_out > long:
        return pc.but(rests_to_sit_out=pc.rests_to_sit_out - long)
    pc = pc.but(
        wounds=0 if long else pc.wounds,
        rests_to_sit_out=0,
        status="active" if pc.rests_to_sit_out else pc.status,
    )
    return pc.but(hp=pc.hp.full(pc.most_hp(options)))
