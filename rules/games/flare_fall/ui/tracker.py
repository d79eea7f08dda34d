"""The turn order, with everyone's AP."""

from dataclasses import replace

from rules.common.ui import tracker as shared
from rules.common.ui.tracker import Lineup, Standing
from rules.common.ui.waiting import waiting_for
from rules.core.characters import Character
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.view import View
from rules.games.flare_fall.conditions import DropTag, GiveTag, may_drop
from rules.games.flare_fall.damage import Inflict
from rules.games.flare_fall.scene import FlareScene, HoldAttacks, YieldTie, debts, tied_ally
from rules.games.flare_fall.sheet import FlareNpc, Sheet
from rules.games.flare_fall.tags import Tag
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.audience import KNOWN, SHEET
from rules.values.words import counted, dotted


def _points(view: View, sheet: Sheet) -> str:
    if isinstance(sheet, FlareNpc):
        left = sheet.ap.current + sheet.bonus_ap
        if sheet.downed:
            left = 0 if sheet.actions_taken else min(1, left)
        return counted(left, "action") if view.knows(sheet, SHEET) else ""
    bonus = f" + {sheet.bonus_ap} bonus" if sheet.bonus_ap else ""
    return f"{sheet.ap.current} / {sheet.ap.maximum} AP{bonus}"


def awaited(state: State) -> list[Prompt]:
    """The answers without which the turn cannot end."""
    owed = debts(state)
    prompts = (prompt for prompt in state.all(Prompt) if prompt.id in owed or prompt.card in owed)
    return [prompt for prompt in prompts if not (prompt.optional or prompt.fleeting)]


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
    prompts = awaited(view.state)
    if usual.yours and not any(map(view.is_asked, prompts)):
        return replace(usual, title=waiting_for(view, prompts), yours=False)
    return usual


def tracker(view: View) -> Lineup | None:
    lineup, scene = shared.lineup(view, _standing), view.state.current(FlareScene)
    hold = button(
        "Stop holding attacks" if scene.holding else "Hold attacks for reactions",
        HoldAttacks(holding=not scene.holding),
    )
    # A device takes no turn, so it cannot be added to the order.
    controls = [control for control in lineup.controls if not _is_a_device(view, control.character)]
    if view.seat.is_gm and scene.round:
        controls.append(hold)
    return Lineup(lineup.standings, tuple(controls)) if lineup.standings or controls else None


def _is_a_device(view: View, id: str | None) -> bool:
    npc = view.state.get(FlareNpc, id)
    return npc is not None and not npc.actions


def _standing(view: View, id: str, initiative: float | None, active: bool, next: bool) -> Standing | None:
    if (standing := shared.standing(view, id, None, active, next)) is None:
        return None
    sheet = view.state.needed(Sheet, id)
    speed = f"Speed {sheet.attributes.speed}" if view.knows(sheet, KNOWN) else ""
    tags = [_tag_name(view, tag) for tag in sheet.tags]
    return replace(
        standing,
        note=_points(view, sheet) if view.state.selection(_fighting) else speed,
        tags=("Downed", *tags) if sheet.downed else tuple(tags),
    )


def _fighting(state: State) -> list[FlareScene]:
    """The scene, during combat. Those who ask are not drawn again for each new round."""
    scene = state.current(FlareScene)
    return [scene] if scene.round else []


def _tag_name(view: View, tag: Tag) -> str:
    other = view.state.get(Sheet, tag.other)
    return dotted(tag.name, other.name if other else "")


def menu(view: View, sheet: Character) -> tuple[Control, ...]:
    assert isinstance(sheet, Sheet)
    if not view.may(sheet):
        return ()
    controls = [
        button(f"End {_tag_name(view, tag)}", DropTag(tag=tag.id), character=sheet.id)
        for tag in sheet.tags
        if view.seat.is_gm or may_drop(tag)
    ]
    if sheet.id in view.state.current(FlareScene).ids and (ally := tied_ally(view.state, sheet)):
        controls.append(button(f"Let {ally.name} go first", YieldTie(ally=ally.id), character=sheet.id))
    controls += [control for control in shared.menu(view, sheet) if control.move in view.game.moves]
    if view.seat.is_gm:
        controls += [form_button(move.caption, move, character=sheet.id) for move in (GiveTag, Inflict)]
    return tuple(controls)
