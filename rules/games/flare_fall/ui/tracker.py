"""The turn order, with everyone's AP."""

from dataclasses import dataclass, replace

from rules.common.ui import tracker as shared
from rules.common.ui.tracker import Standing
from rules.common.ui.waiting import waiting_for
from rules.core.prompts import Prompt
from rules.core.view import View
from rules.games.flare_fall.conditions import DropTag, GiveTag, may_drop
from rules.games.flare_fall.damage import Inflict
from rules.games.flare_fall.scene import FlareScene, HoldAttacks, YieldTie, debts, tied_ally
from rules.games.flare_fall.sheet import FlareNpc, FlarePc, Sheet
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.audience import KNOWN, SHEET
from rules.values.words import counted, dotted


@dataclass(frozen=True)
class Fighter:
    standing: Standing
    speed: str
    downed: bool
    points: str
    # "on" for AP, "old" for bonus AP, "" for spent.
    pips: tuple[str, ...]
    # Each tag's name and meaning, and the button that ends it, if this seat may.
    tags: tuple[tuple[str, str, Control | None], ...]


@dataclass(frozen=True)
class Tracker:
    begun: bool
    fighters: tuple[Fighter, ...]
    controls: tuple[Control, ...]


def _points(view: View, sheet: Sheet) -> str:
    if isinstance(sheet, FlareNpc):
        left = sheet.ap.current + sheet.bonus_ap
        if sheet.downed:
            left = 0 if sheet.actions_taken else min(1, left)
        return counted(left, "action") if view.knows(sheet, SHEET) else ""
    bonus = f" + {sheet.bonus_ap} bonus" if sheet.bonus_ap else ""
    return f"{sheet.ap.current} / {sheet.ap.maximum} AP{bonus}"


def turn(view: View) -> Turn:
    usual = shared.turn(view)
    active = view.state.get(Sheet, usual.who.character) if usual.who else None
    if active is None:
        return usual
    round, owed = f"Round {view.state.current(FlareScene).round}", debts(view.state)
    if not owed:
        return replace(usual, note=dotted(round, _points(view, active)))
    # A GM can still end the turn, by overruling.
    note = dotted(round, _points(view, active), f"{next(iter(owed.values()))} comes first")
    usual = replace(usual, note=note, controls=usual.controls if view.seat.is_gm else ())
    prompts = [p for p in view.state.all(Prompt) if (p.id in owed or p.card in owed) and not p.optional]
    prompts = [prompt for prompt in prompts if not prompt.fleeting]
    if usual.yours and not any(map(view.is_asked, prompts)):
        return replace(usual, title=waiting_for(view, prompts), yours=False)
    return usual


def tracker(view: View) -> Tracker | None:
    lineup, scene = shared.lineup(view), view.state.current(FlareScene)
    hold = button(
        "Stop holding attacks" if scene.holding else "Hold attacks for reactions",
        HoldAttacks(holding=not scene.holding),
        style="quiet",
    )
    # A device takes no turn, so it cannot be added to the order.
    devices = {npc.id for npc in view.state.present(FlareNpc) if not npc.actions}
    controls = [control for control in lineup.controls if control.character not in devices]
    if view.seat.is_gm and scene.round:
        controls.append(hold)
    fighters = tuple(_fighter(view, standing) for standing in lineup.standings)
    return Tracker(bool(scene.round), fighters, tuple(controls)) if fighters or controls else None


def _fighter(view: View, standing: Standing) -> Fighter:
    sheet = view.state.needed(Sheet, standing.who.character)
    menu = [control for control in standing.menu if control.move in view.game.moves]
    if view.may(sheet) and (ally := tied_ally(view.state, sheet)):
        menu.insert(0, button(f"Let {ally.name} go first", YieldTie(ally=ally.id), character=sheet.id))
    if view.seat.is_gm:
        menu += [form_button(move.caption, move, character=sheet.id) for move in (GiveTag, Inflict)]
    tags = tuple(
        (
            dotted(tag.name, other.name if (other := view.state.get(Sheet, tag.other)) else ""),
            tag.meaning,
            button(f"End {tag.name}", DropTag(tag=tag.id), character=sheet.id)
            if view.seat.is_gm or (view.may(sheet) and may_drop(tag))
            else None,
        )
        for tag in sheet.tags
    )
    spent = sheet.ap.maximum - sheet.ap.current
    pips = ("old",) * sheet.bonus_ap + ("on",) * sheet.ap.current + ("",) * spent
    return Fighter(
        standing=replace(standing, controls=(), menu=tuple(menu)),
        speed=f"Speed {sheet.attributes.speed}" if view.knows(sheet, KNOWN) else "",
        downed=sheet.downed,
        points=_points(view, sheet),
        pips=pips if isinstance(sheet, FlarePc) and standing.active and len(pips) <= 40 else (),
        tags=tags,
    )
