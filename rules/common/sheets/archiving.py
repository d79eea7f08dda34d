"""Copying a character, putting it away and bringing it back."""

import re
from itertools import chain, count

from rules.common.sheets.sharing import managed
from rules.core.characters import Character, Npc
from rules.core.documents import Member, Scene
from rules.core.events import Happened, Noted
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.values import limits
from rules.values.audience import GMS, SHEET
from rules.values.refusal import Refusal
from rules.values.words import folded

_COPY = re.compile(r" \(copy( [0-9]+)?\)$")


def _kept(table: Table) -> Character:
    character = managed(table)
    if isinstance(character, Npc) and not table.seat.is_gm:
        raise Refusal("forbidden", "Only a GM can copy, archive or restore an NPC.")
    return character


def _free_name(table: Table, original: Character) -> str:
    stem, taken = _COPY.sub("", original.name), {other.name for other in table.state.all(Character)}
    endings = chain([" (copy)"], (f" (copy {number})" for number in count(2)))
    names = (stem[: limits.NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)


class Duplicate(Move):
    """Copy the character. A player's copy is theirs alone and has no GM notes; an NPC's is in the library."""

    slug = "duplicate"
    caption = "Duplicate"

    def play(self, table: Table) -> None:
        original = _kept(table)
        table.make_room(1)
        name = _free_name(table, original)
        copy = original.but(id=table.new_id(), name=name, status="active", archived=False)
        told = f"{name} is made from {original.name}."
        if isinstance(copy, Npc):
            true_name = copy.true_name and f"{copy.true_name[: limits.NAME - 7]} (copy)"
            copy = copy.but(true_name=true_name, former_names=())
            table.put(copy.but(owners=(), grants=(), shared="hidden", targeted=False, copy_of=None))
            table.emit(Noted(text=told, document=copy.id), to=GMS)
        else:
            table.put(copy if table.seat.is_gm else copy.at_level(SHEET).but(owners=(table.seat.id,)))
            table.emit(Happened(text=told, document=copy.id))


class Archive(Move):
    """Take the character out of play and off the lists, keeping its sheet; or restore it."""

    slug = "archive"
    caption = "Archive or restore"

    archived: bool = True

    def play(self, table: Table) -> None:
        character = _kept(table)
        if character.archived != self.archived:
            table.put(character.but(archived=self.archived))
            told = f"{character.name} is {'archived' if self.archived else 'restored'}."
            table.emit(Happened(text=told, document=None if self.archived else character.id))


class DeleteCharacter(Move):
    """Delete the character, which must be archived, and so make room for another."""

    slug = "delete_character"
    caption = "Delete a character"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        character = table.actor(Character)
        if not character.archived:
            raise Refusal("not_archived", f"Archive {character.name} first.")
        true_names = (character.true_name, *character.former_names) if isinstance(character, Npc) else ()
        linked = any(any(table.sources.linking_to(folded(name))) for name in true_names if name)
        table.warn_unless(
            not linked, "true_name", "Links to its true name would show that name from then on."
        )
        table.tell(f"{character.name} is deleted.", to=GMS)
        table.remove(character)
        for scene in table.state.all(Scene):
            cast, absent = (_without(members, character) for members in (scene.cast, scene.absent))
            if (cast, absent) != (scene.cast, scene.absent):
                table.put(scene.but(cast=cast, absent=absent))


def _without(members: tuple[Member, ...], character: Character) -> tuple[Member, ...]:
    return tuple(member for member in members if member.id != character.id)
