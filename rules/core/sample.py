"""A game's sample campaign, declared as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.core.characters import Character, Pc
from rules.core.documents import Document, Scene
from rules.core.maps import Map
from rules.core.table import Table
from rules.maps.geometry import Point
from rules.values.art import art_of
from rules.values.validation import validated

C = TypeVar("C", bound=Character)
D = TypeVar("D", bound=Document)

# A document's fields by name. A member of a list needs no id unless something refers to it.
Data = Mapping[str, Any]


@dataclass(frozen=True)
class IdOf:
    """In a scene's data, stands for the id of the sample's NPC of that name."""

    name: str


def cast(*names: str) -> list[Data]:
    return [{"id": IdOf(name)} for name in names]


def box(x: int, y: int, width: int, height: int) -> Data:
    return {"x": x, "y": y, "width": width, "height": height}


def areas(kind: str, *boxes: Data) -> list[Data]:
    return [{"kind": kind, "box": each} for each in boxes]


def wall(*corners: tuple[int, int], door: bool = False) -> Data:
    return {"points": [Point(x=x, y=y) for x, y in corners], "door": door}


def token(name: str, x: int, y: int) -> Data:
    return {"id": IdOf(name), "at": {"x": x, "y": y}}


@dataclass(frozen=True)
class Sample:
    # Nobody owns them at first, and any campaign can copy them.
    pcs: tuple[Data, ...]
    npcs: tuple[Data, ...]
    # The first is in play and the others are prepared.
    scenes: tuple[Data, ...]
    # Whether static/art/ has a picture for each character and scene.
    illustrated: bool = False

    def lay_out(self, table: Table) -> None:
        """Fill a campaign that has only its options and a blank scene."""
        game = table.game
        table.put(*[ready_pc(table, data) for data in self.pcs])
        npcs = [_character(table, game.npc(id=table.new_id(), name=data["name"]), data) for data in self.npcs]
        table.put(*npcs)
        ids = {npc.name: npc.id for npc in npcs}
        blanks = [table.state.scene, *(game.scene(id=table.new_id()) for _ in self.scenes[1:])]
        for blank, data in zip(blanks, self.scenes, strict=True):
            _put_scene(table, blank, data, ids)


def ready_pc(table: Table, data: Data) -> Pc:
    """Whatever the data leaves out starts as the campaign's options say."""
    return _character(table, table.game.pc(id=table.new_id(), name=data["name"]).fresh(table.state), data)


def _picture(table: Table, data: Data) -> str:
    return art_of(table.game.slug, data["name"]) if table.game.sample.illustrated else ""


def _character(table: Table, blank: C, data: Data) -> C:
    return _filled(table, blank.but(portrait=_picture(table, data)), data)


def _put_scene(table: Table, blank: Scene, data: Data, ids: Mapping[str, str]) -> None:
    """A scene's picture is that of its `map` if it has one, and otherwise its backdrop."""
    picture = _picture(table, data)
    if "map" not in data:
        table.put(_filled(table, blank.but(picture=picture), data, ids))
        return
    empty = Map(id=table.new_id(), width=1, height=1, pixels_per_unit=1, picture=picture)
    table.put(_filled(table, empty, data["map"], ids), _filled(table, blank, {**data, "map": empty.id}, ids))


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
