"""The party and the cast, one row each."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest

from rules.common.scenes import AddToScene
from rules.common.sheets.creating import CreateNpc
from rules.common.ui.acting import active
from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Member, Scene
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import Field
from rules.values.words import dotted, listed
from tabletop.live.page_context import Presences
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


def party(view: View, campaign: str, presences: Presences) -> Part:
    ids = tuple(pc.id for pc in view.state.all(Pc) if pc.owners)
    return _roster(view, campaign, "party", "Party", ids, view.state.scene, presences)


def cast(view: View, campaign: str, title: str, scene_id: str) -> Part:
    scene = view.state.needed(Scene, scene_id)
    ids = tuple(member.id for member in scene.cast if member.id in view.state.documents)
    return _roster(view, campaign, "npcs", title, ids, scene, ())


def _roster(
    view: View, campaign: str, id: str, title: str, ids: tuple[str, ...], scene: Scene, presences: Presences
) -> Part:
    up = view.on_stage(active) if scene.playing else None
    columns = view.recall(_headings, ids)
    rows = tuple([view.recall(_row, campaign, one, scene.id, columns, one == up, presences) for one in ids])
    add = form_button("Add an NPC", CreateNpc, args={"scene": scene.id}, style="quiet", icon="plus")
    return part(
        id,
        "dashboard/parts/roster.html",
        campaign=campaign,
        title=title,
        columns=columns,
        rows=rows,
        scene=scene.id,
        add=add if id == "npcs" else None,
    )


def _headings(view: View, ids: tuple[str, ...]) -> tuple[str, ...]:
    """A column has a heading only where every row means the same by it."""
    columns = zip_longest(*{view.recall(_labels, id) for id in ids})
    labels = (set(filter(None, column)) for column in columns)
    return tuple(names.pop() if len(names) == 1 else "" for names in labels)


def _labels(view: View, id: str) -> tuple[str, ...]:
    counters = stage.counters(view, view.state.needed(Character, id))
    return tuple(field.label for field in counters[:MOST_COLUMNS])


def _row(
    view: View,
    campaign: str,
    id: str,
    scene: str,
    columns: tuple[str, ...],
    acting: bool,
    presences: Presences,
) -> Part:
    line = _line(view, view.state.needed(Character, id), view.state.needed(Scene, scene), acting, presences)
    cells = tuple(zip(columns, (*line.counters, *[None] * MOST_COLUMNS), strict=False))
    return part(f"row-{id}", "dashboard/parts/row.html", campaign=campaign, line=line, cells=cells)


def _line(view: View, character: Character, scene: Scene, acting: bool, presences: Presences) -> Line:
    id = character.id
    row = view.game.row(view.turned_to({"scene": scene.id}), character)
    controls = row.controls if scene.playing else ()
    whereabouts = ""
    if isinstance(character, Npc):
        whereabouts = character.true_name and f"really {character.true_name}"
        beaten = not character.in_play or (character.health and not character.health.current)
        if character.hidden:
            controls = (menus.hiding(character),)
        elif beaten:
            controls = (*controls[:1], menus.removing(character, scene))
    elif Member(id=id) in scene.absent:
        whereabouts, controls = "elsewhere", (button("Bring in", AddToScene(), character=id),)
    else:
        whereabouts = _player(view, character, dict(presences))
    status = "" if character.status == "active" else character.status
    return Line(
        who=view.who(character),
        note=dotted(status, whereabouts, row.note or row.known),
        counters=stage.counters(view, character)[:MOST_COLUMNS],
        tags=row.tags,
        controls=controls,
        acting=acting,
        hidden=character.is_hidden,
        out=scene.playing and not view.state.is_present(character),
    )


def _player(view: View, character: Character, presence: Mapping[str, str]) -> str:
    """Says something only if the character's player is not simply here."""
    players = view.state.players_of(character)
    if not players:
        return "away tonight" if any(map(view.state.seat, character.owners)) else "no player"
    if lent := [seat.name for seat in players if seat.id not in character.owners]:
        return f"lent to {listed(lent)}"
    states = [presence[seat.id] for seat in players]
    return "" if "here" in states else states[0]
