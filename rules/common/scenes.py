"""Preparing and starting scenes, and who is in them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.core.characters import Character, Npc
from rules.core.documents import Member, Scene
from rules.core.events import Happened, Noted
from rules.core.game import Vocabulary
from rules.core.maps import Map
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.table import Table
from rules.engine.housekeeping import settle
from rules.values import limits
from rules.values.audience import EVERYONE, GMS
from rules.values.model import Edit, Id, Name
from rules.values.refusal import Refusal
from rules.values.words import listed

MOST_COPIES = 20


def enter(table: Table, scene: Scene, npcs: Sequence[Npc]) -> None:
    table.put(*npcs, scene.but(cast=(*scene.cast, *(Member(id=npc.id) for npc in npcs))))
    verb = "enters" if len(npcs) == 1 else "enter"
    event = Happened(text=f"{listed(npc.name for npc in npcs)} {verb} {scene.name}.", document=npcs[0].id)
    table.emit(event, to=EVERYONE, about=(scene, *npcs))


class Staging(Move):
    by = GM_ONLY

    # By default, the scene in play.
    scene: Id | None = None

    def staged(self, table: Table) -> Scene:
        return table.find(Scene, self.scene or table.state.scene.id)


class AddToScene(Staging):
    """Bring the character into a scene, or that many numbered `copies` of an NPC."""

    slug = "add_to_scene"
    caption = "Add to the scene"

    copies: Annotated[int, Field(ge=0, le=MOST_COPIES), Edit("Numbered copies")] = 0
    # Left out, the NPC stays as hidden or as visible as it is.
    hidden: Annotated[bool, Edit("Hidden from players")] = False

    def play(self, table: Table) -> None:
        character, scene = table.actor(Character), self.staged(table)
        if character.archived:
            raise Refusal("archived", f"{character.name} is archived. Restore them first.")
        if not isinstance(character, Npc):
            table.put(scene.but(absent=tuple(member for member in scene.absent if member.id != character.id)))
            table.tell(f"{character.name} is in {scene.name}.", about=[scene])
        elif self.copies:
            table.make_room(self.copies)
            enter(table, scene, self._copies(table, scene, character))
        elif scene.has(character.id):
            raise Refusal("already_there", f"{character.name} is already in this scene. Add a copy instead.")
        else:
            status = "active" if character.status == "fled" else character.status
            # Preparing another scene must not hide or reveal anyone in the one in play.
            hidden = character.hidden if table.state.scene.has(character.id) else self._hides(character)
            enter(table, scene, [character.but(hidden=hidden, status=status)])

    def _hides(self, npc: Npc) -> bool:
        return self.hidden if "hidden" in self.model_fields_set else npc.hidden

    def _copies(self, table: Table, scene: Scene, npc: Npc) -> list[Npc]:
        stem = npc.name[: limits.NAME - 4]
        taken = {other.name for member in scene.cast if (other := table.state.get(Npc, member.id))}
        names = [name for number in range(1, 300) if (name := f"{stem} {number}") not in taken]
        fresh = npc.but(copy_of=npc.id, hidden=self._hides(npc), status="active", targeted=False)
        fresh = fresh.but(former_names=())
        true_stem = npc.true_name[: limits.NAME - 4]
        return [
            fresh.but(
                id=table.new_id(), name=name, true_name=true_stem and true_stem + name.removeprefix(stem)
            )
            for name in names[: self.copies]
        ]


class RemoveFromScene(Staging):
    """Take the character out of a scene. A numbered copy is deleted; the library keeps any other."""

    slug = "remove_from_scene"
    caption = "Remove from the scene"

    def play(self, table: Table) -> None:
        character, scene = table.actor(Character), self.staged(table)
        is_npc = isinstance(character, Npc)
        if not scene.has(character.id) if is_npc else Member(id=character.id) in scene.absent:
            raise Refusal("not_there", f"{character.name} is not in this scene.")
        table.tell(f"{character.name} leaves {scene.name}.", about=[scene])
        if not is_npc:
            table.put(scene.but(absent=(*scene.absent, Member(id=character.id))))
            return
        table.put(scene.but(cast=tuple(member for member in scene.cast if member.id != character.id)))
        _discard_copies(table, [character.id])


def _discard_copies(table: Table, ids: Sequence[str]) -> None:
    for npc in filter(None, (table.state.get(Npc, id) for id in ids)):
        if npc.copy_of and not any(scene.has(npc.id) for scene in table.state.all(Scene)):
            for roll in [roll for roll in table.state.all(OpenRoll) if roll.character == npc.id]:
                settle(table, roll)
            table.remove(npc)


class PrepareScene(Move):
    """Make a scene that only GMs see until it starts."""

    slug = "prepare_scene"
    caption = "Prepare a scene"
    by = GM_ONLY

    name: Annotated[Name, Edit("Name")]

    def play(self, table: Table) -> None:
        if len(table.state.all(Scene)) >= limits.SCENES:
            raise Refusal("limit", f"A campaign has a limit of {limits.SCENES} scenes. Delete an old one.")
        table.put(scene := table.game.scene(id=table.new_id(), name=self.name))
        table.emit(Noted(text=f"Prepared {scene.name}.", document=scene.id), to=GMS)


class StartScene(Staging):
    """Switch to a scene. The one in play keeps its state, and its open rolls settle."""

    slug = "start_scene"
    caption = "Start a scene"

    def play(self, table: Table) -> None:
        if (scene := self.staged(table)).playing:
            raise Refusal("already_there", f"{scene.name} is already in play.")
        table.notice(f"Scene: {scene.name}")
        for pending in (*table.state.all(OpenRoll), *table.state.all(Prompt)):
            if not (isinstance(pending, Prompt) and pending.for_gm and not pending.fleeting):
                settle(table, pending)
        table.put(table.state.scene.but(playing=False), scene.but(playing=True))


class DeleteScene(Staging):
    """Delete a scene that is not in play, with its numbered copies."""

    slug = "delete_scene"
    caption = "Delete a scene"

    def play(self, table: Table) -> None:
        if (scene := self.staged(table)).playing:
            raise Refusal("in_play", "Start another scene before deleting this one.")
        table.remove(scene, *filter(None, [table.state.get(Map, scene.map)]))
        _discard_copies(table, [member.id for member in scene.cast])
        table.tell(f"Deleted the scene {scene.name}.", to=GMS)


VOCABULARY = Vocabulary(moves=(AddToScene, RemoveFromScene, PrepareScene, StartScene, DeleteScene))
