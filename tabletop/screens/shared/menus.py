"""A character's menu, which is the same on its token, its row and its place in the order."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.common.pictures import ShowPortrait
from rules.common.scenes import AddToScene, RemoveFromScene
from rules.common.sheets.aliases import RevealName, SetAlias
from rules.common.sheets.creating import SetHidden
from rules.common.sheets.status import SetStatus
from rules.core.characters import Character, Npc
from rules.core.documents import Member, Scene
from rules.core.view import View
from rules.ui.controls import Control, button, form_button
from rules.values.audience import SHEET
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.screens.shared.pages import viewing


def hiding(npc: Npc) -> Control:
    return button("Reveal" if npc.hidden else "Hide", SetHidden(hidden=not npc.hidden), character=npc.id)


def removing(character: Character, scene: Scene) -> Control:
    label = "Remove" if isinstance(character, Npc) else "Not in this scene"
    return button(label, RemoveFromScene(scene=scene.id), character=character.id)


def controls(view: View, character: Character, scene: Scene) -> tuple[Control, ...]:
    own = view.game.menu(view, character) if view.game.menu and scene.playing else ()
    return (*own, *_staging(view, character, scene)) if view.seat.is_gm else own


def _staging(view: View, character: Character, scene: Scene) -> Iterator[Control]:
    id = character.id
    if scene.playing:
        yield from view.game.row(view, character).controls
    if scene.playing and character.portrait and not character.is_hidden:
        yield button(ShowPortrait.caption, ShowPortrait(), character=id)
    yield form_button("Set status", SetStatus, args={"status": character.status}, character=id)
    if isinstance(character, Npc):
        copies = {"scene": scene.id, "copies": 1, "hidden": character.hidden}
        yield hiding(character)
        if character.true_name:
            yield button(f"Reveal the name {character.true_name}", RevealName(), character=id)
        else:
            yield form_button(SetAlias.caption, SetAlias, character=id)
        yield form_button("Add copies", AddToScene, args=copies, character=id)
    if Member(id=id) not in scene.absent:
        yield removing(character, scene)


@require_safe
@seated
def menu(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """For a character in `scene`, or else in the one in play. Empty for one that the seat cannot see."""
    scene_id = request.GET.get("scene", "")
    with viewing(request, seat, scene_id) as (_, view):
        character, scene = view.state.get(Character, key), view.state.get(Scene, scene_id) or view.state.scene
        if character is None:
            return HttpResponse()
        context = {
            "campaign": seat.campaign_id,
            "who": view.who(character),
            "acts": scene.playing and character in view.playable and character is not view.character,
            "readable": view.knows(character, SHEET),
            "controls": controls(view, character, scene),
        }
    return render(request, "stage/character_menu.html", context)
