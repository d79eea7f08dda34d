"""The parts of the table page, some of which other screens share."""

from dataclasses import dataclass
from functools import lru_cache

from rules.common.rolling import ForgetRoll, Roll, SavedRoll
from rules.common.scenes import RemoveFromScene
from rules.common.sheets.creating import CreateCharacter, CreateNpc, SetHidden
from rules.common.sheets.sharing import Claim
from rules.common.ui.ready_made import on_offer
from rules.core.characters import Character, Npc, Pc
from rules.core.view import View
from rules.engine.forms import fields_at
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import Field
from rules.values.audience import KNOWN, Seat
from rules.values.words import listed
from tabletop.maps import panels as maps
from tabletop.nights.panels import left_off
from tabletop.notes import handouts
from tabletop.table import evening, prompts
from tabletop.table.parts import Part, part
from tabletop.table.sitting import Attendee, Screen, Sitting, presence


def bar(sitting: Sitting) -> list[Part]:
    return [
        _presence(sitting.view.state.seats, sitting.attendees),
        undo(sitting),
        part("knocks", "table/parts/knocks.html", campaign=sitting.campaign, knocks=sitting.knocks),
        *sitting.recall(_notices, sitting.campaign),
    ]


@lru_cache(maxsize=2_048)
def _presence(seats: tuple[Seat, ...], attendees: tuple[Attendee, ...]) -> Part:
    people = tuple(
        (Who.seat(seat), "away tonight" if seat.away else presence(attendees, seat.id)) for seat in seats
    )
    here = sum(state == "here" for _, state in people)
    return part("presence", "table/parts/presence.html", people=people, here=here)


def undo(sitting: Sitting) -> Part:
    return part("undo", "table/parts/undo.html", last=sitting.undoable, undone=sitting.redoable)


def _notices(view: View, campaign: str) -> tuple[Part, ...]:
    return *evening.safety(view), left_off(view, campaign), handouts.shown(view)


def log(sitting: Sitting) -> list[Part]:
    typing = [who.name for focus, who in sitting.cursors if focus == "chat"]
    return [
        *sitting.recall(_composer),
        part("typing", "table/parts/typing.html", names=listed(typing), several=len(typing) > 1),
        *prompts.choices(sitting),
    ]


def _composer(view: View) -> list[Part]:
    voices = tuple((character.id, _voice(view, character)) for character in view.playable)
    others = tuple((seat.id, seat.name) for seat in view.state.seats if seat.id != view.seat.id)
    speaker = view.character.id if view.character else ""
    saved = tuple(
        (
            button(roll.name, _saved(roll), character=speaker or None, icon="roll"),
            button(f"Forget {roll.name}", ForgetRoll(roll=roll.id)),
        )
        for roll in view.state.all(SavedRoll)
        if roll.seat == view.seat.id
    )
    return [
        part(
            "voices",
            "table/parts/voices.html",
            voices=voices,
            speaker=speaker,
            others=others,
            gm=view.seat.is_gm,
        ),
        part("saved-rolls", "table/parts/saved_rolls.html", rolls=saved),
    ]


def _voice(view: View, character: Character) -> str:
    unseen = isinstance(character, Npc) and (character.hidden or not view.state.scene.has(character.id))
    return f"{character.name} (unseen: GMs only)" if unseen and view.seat.is_gm else character.name


def _saved(roll: SavedRoll) -> Roll:
    return Roll(expression=roll.expression, label="" if roll.name == roll.expression else roll.name)


def game_panel(sitting: Sitting, name: str, **dials: str) -> Part:
    return sitting.recall(_game_panel, sitting.campaign, name, tuple(dials.items()))


def _game_panel(view: View, campaign: str, name: str, dials: tuple[tuple[str, str], ...]) -> Part:
    view = view.turned_to({**view.dials, **dict(dials)}) if dials else view
    offered = name in view.game.panels and not (name == "actions" and view.plays_the_dead)
    value = view.game.panels[name](view) if offered else None
    template = f"games/{view.game.slug}/{name}.html"
    drawing = part("", template, campaign=campaign, **{name: value}) if value else ""
    return part(name, "table/parts/panel.html", drawing=drawing)


def turn(sitting: Sitting) -> list[Part]:
    now = sitting.recall(sitting.view.game.turn)
    return [part("turn", "table/parts/turn.html", turn=now), game_panel(sitting, "tracker")]


def counters(view: View, character: Character) -> tuple[Field, ...]:
    return fields_at(view, character, view.game.row(view, character).counters)


def _ready_to_play(view: View) -> tuple[tuple[Who, str, Control], ...]:
    """The campaign's unclaimed characters or, if it has none, the game's ready-made ones."""
    unclaimed = tuple(
        (view.who(pc), pc.concept, button("Play", Claim(character=pc.id)))
        for pc in view.state.all(Pc)
        if pc.unclaimed
    )
    return unclaimed or tuple((Who(name=pc.name), pc.concept, pc.controls[0]) for pc in on_offer(view))


def _character(view: View, campaign: str) -> Part:
    character = view.character
    may_play = view.seat.role != "spectator"
    seeking = view.seat.role == "player" and (character is None or character.status == "dead")
    row = view.game.row(view, character) if character else None
    return part(
        "character",
        "table/parts/character.html",
        campaign=campaign,
        noun=view.game.pc_noun,
        gm=view.seat.is_gm,
        who=view.who(character) if character else None,
        concept=character.concept if character else "",
        status=character.status if character else "",
        counters=counters(view, character) if character else (),
        row=row,
        playable=tuple((other.id, other.name) for other in view.playable),
        ready=_ready_to_play(view) if seeking else (),
        create=form_button(f"Make a {view.game.pc_noun}", CreateCharacter, icon="plus") if may_play else None,
        quick_roll=form_button(view.game.check.caption, view.game.check, icon="roll") if may_play else None,
    )


@dataclass(frozen=True)
class Token:
    who: Who
    # Health out of BAR_STEPS, if this seat may see it.
    bar: int | None
    note: str
    hidden: bool
    menu: tuple[Control, ...]


def token(view: View, character: Character) -> Token:
    hidden, menu = False, []
    if isinstance(character, Npc):
        hidden = character.hidden
        menu.append(
            button("Reveal" if hidden else "Hide", SetHidden(hidden=not hidden), character=character.id)
        )
    menu.append(button("Remove from the scene", RemoveFromScene(), character=character.id))
    known = view.game.row(view, character).known if view.knows(character, KNOWN) else ""
    note = known if character.status == "active" else character.status.capitalize()
    return Token(
        view.who(character), view.bar(character), note, hidden, tuple(menu) if view.seat.is_gm else ()
    )


def scene(sitting: Sitting) -> list[Part]:
    board = game_panel(sitting, "board")
    around = sitting.recall(_around_the_board, bool(dict(board.values)["drawing"]))
    return [board, *around, *maps.parts(sitting, sitting.view.state.scene.id)]


def _around_the_board(view: View, drawn: bool) -> list[Part]:
    cast = () if drawn else (*view.state.present(Pc), *view.state.cast)
    return [
        part(
            "scene-title",
            "table/parts/scene_title.html",
            name=view.state.scene.name,
            description=view.state.scene.description,
            add=form_button("Add an NPC", CreateNpc, style="quiet", icon="plus") if view.seat.is_gm else None,
            add_map=maps.add(view, view.state.scene),
        ),
        part(
            "cast",
            "table/parts/cast.html",
            tokens=tuple(token(view, character) for character in cast),
            empty=not drawn and not cast,
            gm=view.seat.is_gm,
        ),
    ]


def asks(sitting: Sitting, shown: tuple[prompts.Shown, ...]) -> Part:
    return part("asks", "table/parts/asks.html", campaign=sitting.campaign, prompts=shown)


def _table(sitting: Sitting) -> list[Part]:
    return [
        *bar(sitting),
        *turn(sitting),
        asks(sitting, sitting.recall(prompts.asked)),
        *scene(sitting),
        sitting.recall(evening.clocks),
        sitting.recall(_character, sitting.campaign),
        game_panel(sitting, "actions"),
        *log(sitting),
    ]


TABLE = Screen(_table, has_log=True)
