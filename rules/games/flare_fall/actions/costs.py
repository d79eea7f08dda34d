"""When a character may act, and paying for it."""

from rules.common.sheets.status import require_in_play
from rules.common.targeting import give_away
from rules.core.commands import Order
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Attempt, Ledger, Sources, Table
from rules.core.view import View
from rules.dice.source import TypedDice
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlareNpc, FlarePc, Sheet
from rules.values.audience import EVERYONE
from rules.values.refusal import Refusal
from rules.values.words import counted, possessive

# A check makes nothing and draws nothing.
_NO_SOURCES = Sources(seq=0, new_id=str, choose=lambda ids, occasion: ids[0])


class Priced(Move):
    """A move that costs AP. A panel asks it whether it is allowed, and repeats none of its rules."""

    def check(self, table: Table) -> None:
        """Refuse whatever the rules forbid, and change nothing."""
        raise NotImplementedError

    def refusal(self, view: View, actor: Sheet, *overruled: str) -> Refusal | None:
        """What the seat would be told if it made the move now, leaving aside some codes."""
        order = Order(move=self.slug, character=actor.id, overrule=overruled)
        try:
            self.check(
                Table(view.game, _NO_SOURCES, Ledger(view.state), Attempt(view.seat, order, TypedDice(())))
            )
        except Refusal as refusal:
            return refusal
        return None


def price(sheet: Sheet, ap: int) -> int:
    """An NPC has actions instead of AP, and anything that costs AP costs it one."""
    return min(1, ap) if isinstance(sheet, FlareNpc) else ap


def price_in_words(sheet: Sheet, ap: int) -> str:
    return counted(price(sheet, ap), "action") if isinstance(sheet, FlareNpc) else f"{ap} AP"


def can_pay(state: State, sheet: Sheet, ap: int) -> bool:
    if not state.current(FlareScene).round:
        return True
    spent = sheet.downed and sheet.actions_taken
    return not spent and price(sheet, ap) <= sheet.ap.current + sheet.bonus_ap


def is_free_to_act(state: State, sheet: Sheet) -> bool:
    # In a player's view a held turn is nobody's, so the hold itself need not be asked about.
    waits = state.current(FlareScene).waits(sheet.id, for_gm=True)
    return not waits and state.is_present(sheet)


def require_turn(table: Table, sheet: Sheet) -> None:
    require_in_play(table)
    table.require(table.state.is_present(sheet), "not_there", f"{sheet.name} is not in this scene.")
    table.require(
        not table.state.current(FlareScene).waits(sheet.id, for_gm=table.seat.is_gm),
        "not_your_turn",
        f"It is not {possessive(sheet.name)} turn.",
    )


def require_funds(table: Table, ap: int) -> None:
    sheet = table.actor(Sheet)
    if not table.state.current(FlareScene).round:
        return
    one_only = f"{sheet.name} is downed, and has only one action a turn."
    table.require(not (sheet.downed and sheet.actions_taken), "downed", one_only)
    have = sheet.ap.current + sheet.bonus_ap
    too_few = f"That costs {price_in_words(sheet, ap)}, and {sheet.name} has {have}."
    table.require(price(sheet, ap) <= have, "too_few_ap", too_few)


def pay(table: Table, ap: int, *, on_credit: bool = False) -> None:
    """Bonus AP go first. Outside combat nothing is counted."""
    sheet = table.actor(Sheet)
    if isinstance(sheet, FlarePc) and sheet.has("last_action"):
        table.put(sheet := sheet.without("last_action").but(spent=True))
    if not table.state.current(FlareScene).round:
        return
    cost, have = price(sheet, ap), sheet.ap.current + sheet.bonus_ap
    if not on_credit:
        require_funds(table, ap)
    bonus = min(cost, sheet.bonus_ap)
    table.put(
        sheet.but(
            bonus_ap=sheet.bonus_ap - bonus,
            ap=sheet.ap.plus(bonus - cost),
            ap_owed=sheet.ap_owed + (max(0, cost - have) if on_credit else 0),
            actions_taken=sheet.actions_taken + 1,
        )
    )


def make_noise(table: Table) -> str:
    """A loud action reveals a hidden character. Returns the news, for `tell`."""
    sheet = table.actor(Sheet)
    if not sheet.is_hiding:
        return ""
    table.put(give_away(table, sheet).without("hidden"))
    return f"{sheet.name} is no longer hidden."


def tell(table: Table, news: str) -> None:
    if news:
        table.tell(news, to=EVERYONE, about=[table.actor(Sheet)])
