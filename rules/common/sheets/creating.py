"""Making characters, and deciding whether players know of an NPC."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules.common.editing import Values, assigned, label_of
from rules.common.scenes import enter
from rules.common.sheets.aliases import masked
from rules.core.characters import Npc
from rules.core.documents import Scene
from rules.core.events import Happened, Noted
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.ui.forms import Field as FormField
from rules.values.audience import GMS, Secrecy
from rules.values.model import Edit, Id, Name, Phrase
from rules.values.refusal import Refusal


class CreateCharacter(Move):
    """Make a character of your own. `values` sets fields by path. A GM can name another seat as `owner`."""

    slug = "create_character"
    caption = "New character"

    name: Annotated[Name, Edit("Name")]
    owner: Id | None = None
    values: Values = Field(default_factory=dict)

    def play(self, table: Table) -> None:
        table.make_room(1)
        owner = table.state.seat(self.owner or table.seat.id)
        if owner is None or owner.role == "spectator":
            raise Refusal("not_found", "That player is not at this table.", field="owner")
        if owner.id != table.seat.id and not table.seat.is_gm:
            raise Refusal("forbidden", "Only a GM can make a character for someone else.")
        blank = table.game.pc(id=table.new_id(), name=self.name, owners=(owner.id,)).fresh(table.state)
        pc = assigned(table, blank, self.values)
        table.emit(Happened(text=f"{pc.name} joins the party, played by {owner.name}.", document=pc.id))


class CreateNpc(Move):
    """Add an NPC to the library and, unless `enter` is off, to a scene: by default the one in play."""

    slug = "create_npc"
    caption = "New NPC"
    by = GM_ONLY

    name: Annotated[Name, Edit("Name")]
    values: Values = Field(default_factory=dict)
    hidden: Annotated[bool, Edit("Hidden from players")] = False
    alias: Annotated[Phrase, Edit("Alias", help="Players see this until you reveal the name.", rare=True)] = (
        ""
    )
    enter: bool = True
    scene: Id | None = None

    @classmethod
    def value_fields(cls, view: View, given: Mapping[str, Any]) -> Iterable[FormField]:
        npc = view.game.npc(id="new", name="New").at_level(Secrecy.GM)
        paths = npc.essentials(view.state) or view.game.npc_essentials
        essentials = filter(None, map(fields_of(view, npc).find, paths))
        return [
            replace(field, label=label_of(field).removesuffix(" maximum"), editable=view.seat.is_gm)
            for field in essentials
        ]

    def play(self, table: Table) -> None:
        table.make_room(1)
        values = {path: value for path, value in self.values.items() if value != ""}
        npc = assigned(table, table.game.npc(id=table.new_id(), name=self.name, hidden=self.hidden), values)
        if self.alias:
            table.put(npc := masked(npc, self.alias))
        if self.enter:
            enter(table, table.find(Scene, self.scene or table.state.scene.id), [npc])
        else:
            table.emit(Noted(text=f"{npc.name} is in the library.", document=npc.id), to=GMS)


class SetHidden(Move):
    """Hide the NPC from players, or reveal it."""

    slug = "set_hidden"
    caption = "Hide or reveal"
    by = GM_ONLY

    hidden: bool

    def play(self, table: Table) -> None:
        npc = table.actor(Npc)
        if npc.hidden != self.hidden:
            table.put(npc.but(hidden=self.hidden))
            table.tell(f"{npc.name} {'is hidden' if self.hidden else 'appears'}.")


VOCABULARY = Vocabulary(moves=(CreateCharacter, CreateNpc, SetHidden))
