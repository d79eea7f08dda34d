"""A game's sample campaign, declared as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.core.characters import Pc
from rules.core.documents import Document
from rules.core.table import Table
from rules.values.validation import validated

D = TypeVar("D", bound=Document)

# A document's fields by name. A member of a list needs no id unless something refers to it.
Data = Mapping[str, Any]


@dataclass(frozen=True)
class IdOf:
    """In a scene's data, stands for the id of the sample's NPC of that name."""

    name: str


def cast(*names: str) -> list[Data]:
    return [{"id": IdOf(name)} for name in names]


@dataclass(frozen=True)
class Sample:
    # Nobody owns them at first, and any campaign can copy them.
    pcs: tuple[Data, ...]
    npcs: tuple[Data, ...]
    # The first is in play and the others are prepared.
    scenes: tuple[Data, ...]

    def lay_out(self, table: Table) -> None:
        """Fill a campaign that has only its options and a blank scene."""
        game = table.game
        table.put(*[ready_pc(table, data) for data in self.pcs])
        npcs = [_filled(table, game.npc(id=table.new_id(), name=data["name"]), data) for data in self.npcs]
        ids = {npc.name: npc.id for npc in npcs}
        blanks = [table.state.scene, *(game.scene(id=table.new_id()) for _ in self.scenes[1:])]
        scenes = [_filled(table, blank, data, ids) for blank, data in zip(blanks, self.scenes, strict=True)]
        table.put(*npcs, *scenes)


def ready_pc(table: Table, data: Data) -> Pc:
    """Whatever the data leaves out starts as the campaign's options say."""
    return _filled(table, table.game.pc(id=table.new_id(), name=data["name"]).fresh(table.state), data)


def _filled(table: Table, blank: D, data: Data, ids: Mapping[str, str] | None = None) -> D:
    def complete(value: Any) -> Any:
        match value:
            case IdOf(name):
                return (ids or {})[name]
            case Mapping():
                return {key: complete(part) for key, part in value.items()}
            case list() | tuple():
                return [complete(_identified(table, member)) for member in value]
        return value

    return validated(type(blank), blank.model_dump() | complete(data))


def _identified(table: Table, member: Any) -> Any:
    return {"id": table.new_id(), **member} if isinstance(member, Mapping) else member
