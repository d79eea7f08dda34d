"""What a link opens: a note, a character, a scene or a roll table, to read without leaving the page."""

from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from rules.common.notes.records import Note
from rules.common.roll_tables.record import RollTable
from rules.common.roll_tables.rolling import RollOnTable
from rules.common.scenes import AddToScene, StartScene
from rules.common.sheets.aliases import RevealName
from rules.core.characters import Character, Npc
from rules.core.documents import Document, Scene
from rules.core.links import name_for
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, button
from rules.values.audience import SHEET
from rules.values.links import Link
from rules.values.words import dotted
from tabletop.screens.notes.drawing import Drawing, pointer
from tabletop.screens.notes.panels import Label, label
from tabletop.screens.notes.reader import MOST_BACKLINKS, Reader


@dataclass
class Card:
    id: str
    title: str
    # Its own page, and what the way there is called.
    address: str
    action: str = ""
    detail: str = ""
    who: Who | None = None
    note: Label | None = None
    controls: list[Control] = field(default_factory=list)
    # Each text, and whether all of it is for GMs only.
    texts: list[tuple[SafeString, bool]] = field(default_factory=list)
    other_notes: list[Label] = field(default_factory=list)
    backlinks: list[SafeString] = field(default_factory=list)
    more_backlinks: bool = False


def card(reader: Reader, document: Document) -> Card:
    """The reader can see the document, and its text is loaded."""
    drawing, texts = Drawing(reader, document), reader.texts(document)
    view = reader.view()
    shown = view.state.documents[document.id]
    made = Card(document.id, name_for(reader.seat, shown), reader.address(document))
    if isinstance(shown, Note):
        made.note, made.action = label(view, shown), "Edit" if view.may(shown) else "Open"
        made.detail = shown.folder
    elif isinstance(shown, Character):
        _portray(made, view, shown)
    elif isinstance(shown, Scene):
        made.detail, made.action = shown.description, "Edit" if view.seat.is_gm else ""
        made.controls += [] if shown.playing else [button("Start this scene", StartScene(scene=shown.id))]
    elif isinstance(shown, RollTable) and view.seat.role != "spectator":
        made.detail, made.action = shown.dice, "Open"
        made.controls.append(button("Roll", RollOnTable(roll_table=shown.id), icon="roll"))
    # A character has its notes and then the GM's. A table's texts are its entries.
    for place, text in enumerate(() if isinstance(shown, RollTable) else texts[:2]):
        if text.strip():
            made.texts.append(
                (drawing.html(text, hides=bool(place) or not document.players_write), bool(place))
            )
    sources = reader.linking_to(document)
    made.other_notes, made.more_backlinks = drawing.other_notes(), len(sources) > MOST_BACKLINKS
    made.backlinks = [pointer(reader, source) for source in sources[:MOST_BACKLINKS]]
    return made


def _portray(made: Card, view: View, character: Character) -> None:
    made.who, made.detail = view.who(character), character.concept
    made.action = "Sheet" if view.knows(character, SHEET) else ""
    if not (isinstance(character, Npc) and view.seat.is_gm):
        return
    if character.true_name:
        made.detail = dotted(f"Known as {character.name}", character.concept)
        made.controls.append(button(RevealName.caption, RevealName(), character=character.id))
    if not (character.archived or view.state.scene.has(character.id)):
        made.controls.append(button(AddToScene.caption, AddToScene(), character=character.id))


def namesake(reader: Reader, document: Document) -> Note | None:
    """The note that is named for a scene or a character."""
    link = Link(name_for(reader.seat, document))
    found = reader.directory([link]).find(link)
    if not isinstance(found, Note) or isinstance(document, Note):
        return None
    reader.load([found.body])
    return found
