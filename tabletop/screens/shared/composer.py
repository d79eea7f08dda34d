"""The parts around the log: the message box, saved rolls and who is typing."""

from rules.common.rolling import ForgetRoll, Roll, SavedRoll
from rules.core.characters import Character, Npc
from rules.core.view import View
from rules.dice.checks import check
from rules.ui.controls import Control, button, form_button
from rules.values.refusal import Refusal
from rules.values.words import listed
from tabletop.live.page_context import Attendee, PageContext, cursors
from tabletop.live.parts import Part, part
from tabletop.screens.shared import prompts


def log(context: PageContext) -> tuple[Part, ...]:
    view, attendees = context.view, context.attendees
    return *view.recall(_composer), view.recall(_typing, attendees), *view.recall(prompts.choices)


def _typing(view: View, attendees: tuple[Attendee, ...]) -> Part:
    typing = [who.name for focus, who in cursors(view, attendees) if focus == "chat"]
    return part("typing", "table/parts/typing.html", names=listed(typing), several=len(typing) > 1)


def _composer(view: View) -> tuple[Part, Part]:
    voices = tuple((character.id, _voice(view, character)) for character in view.playable)
    others = tuple((seat.id, seat.name) for seat in view.state.seats if seat.id != view.seat.id)
    speaker = view.character.id if view.character else ""
    saved = tuple(
        (
            _saved(view, roll, view.character),
            button(f"Forget {roll.name}", ForgetRoll(roll=roll.id)),
        )
        for roll in view.state.all(SavedRoll)
        if roll.seat == view.seat.id
    )
    return (
        part(
            "voices",
            "table/parts/voices.html",
            voices=voices,
            speaker=speaker,
            others=others,
            gm=view.seat.is_gm,
        ),
        part("saved-rolls", "table/parts/saved_rolls.html", rolls=saved),
    )


def _voice(view: View, character: Character) -> str:
    unseen = isinstance(character, Npc) and (character.hidden or not view.state.scene.has(character.id))
    return f"{character.name} (unseen: GMs only)" if unseen and view.seat.is_gm else character.name


def _saved(view: View, saved: SavedRoll, character: Character | None) -> Control:
    """One that names a value which the character lacks opens its form, where it can be put right."""
    roll = Roll(expression=saved.expression, label="" if saved.name == saved.expression else saved.name)
    id = character.id if character else None
    try:
        if "@" in saved.expression:
            check(saved.expression, character.variables_in(view.state) if character else {})
    except Refusal:
        return form_button(saved.name, Roll, args=roll.order().args, character=id, icon="roll")
    return button(saved.name, roll, character=id, icon="roll")
