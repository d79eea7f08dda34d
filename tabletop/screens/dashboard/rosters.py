"""The party and the cast, one row each."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from rules.common.scenes import AddToScene
from rules.common.sheets.creating import CreateNpc
from rules.core.characters import Character, Npc
from rules.core.documents import Member, Scene
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import Field
from rules.values.words import dotted, listed
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.shared import menus, stage

MOST_COLUMNS = 3


@dataclass(frozen=True)
class Line:
    who: Who
    note: str
    counters: tuple[Field, ...]
    tags: tuple[str, ...]
    controls: tuple[Control, ...]
    acting: bool
    hidden: bool
    # Takes no part just now: dead, fled, away tonight or elsewhere.
    out: bool


def roster(context: PageContext, id: str, title: str, characters: Iterable[Character], scene: Scene) -> Part:
    turn = context.view.game.turn(context.view).who if scene.playing else None
    lines = [_line(context, character, scene, turn.character if turn else None) for character in characters]
    columns = _headings(lines)
    rows = tuple(
        part(
            f"row-{line.who.character}",
            "dashboard/parts/row.html",
            campaign=context.campaign,
            line=line,
            cells=tuple(zip(columns, (*line.counters, *[None] * MOST_COLUMNS), strict=False)),
        )
        for line in lines
    )
    add = form_button("Add an NPC", CreateNpc, args={"scene": scene.id}, style="quiet", icon="plus")
    return part(
        id,
        "dashboard/parts/roster.html",
        campaign=context.campaign,
        title=title,
        columns=columns,
        rows=rows,
        scene=scene.id,
        add=add if id == "npcs" else None,
    )


def _headings(lines: list[Line]) -> tuple[str, ...]:
    """A column has a heading only where every row means the same by it."""
    columns = zip_longest(*(line.counters for line in lines))
    labels = ({field.label for field in column if field} for column in columns)
    return tuple(names.pop() if len(names) == 1 else "" for names in labels)


def _line(context: PageContext, character: Character, scene: Scene, acting: str | None) -> Line:
    view, id = context.view, character.id
    row = view.game.row(view.turned_to({"scene": scene.id}), character)
    controls = row.controls if scene.playing else ()
    whereabouts = ""
    if isinstance(character, Npc):
        beaten = not character.in_play or (character.health and not character.health.current)
        if character.hidden:
            controls = (menus.hiding(character),)
        elif beaten:
            controls = (*controls[:1], menus.removing(character, scene))
    elif Member(id=id) in scene.absent:
        whereabouts, controls = "elsewhere", (button("Bring in", AddToScene(), character=id),)
    else:
        whereabouts = _player(context, character)
    status = "" if character.status == "active" else character.status
    return Line(
        who=view.who(character),
        note=dotted(status, whereabouts, row.note or row.known),
        counters=stage.counters(view, character)[:MOST_COLUMNS],
        tags=row.tags,
        controls=controls,
        acting=id == acting,
        hidden=character.is_hidden,
        out=scene.playing and character not in view.state.present(Character),
    )


def _player(context: PageContext, character: Character) -> str:
    """Says something only if the character's player is not simply here."""
    players = context.view.state.players_of(character)
    if not players:
        return "away tonight" if any(map(context.view.state.seat, character.owners)) else "no player"
    if lent := [seat.name for seat in players if seat.id not in character.owners]:
        return f"lent to {listed(lent)}"
    states = [context.presence(seat.id) for seat in players]
    return "" if "here" in states else states[0]
