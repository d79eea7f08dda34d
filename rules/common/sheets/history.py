"""A sheet's stored changes as one reader may know them, and putting one back."""

from collections import deque
from dataclasses import dataclass

from pydantic import JsonValue

from rules.common.editing import Path, in_words, label_of, report, unsecret
from rules.common.sheets.sharing import WORDS, names_of
from rules.core.characters import Character, Npc
from rules.core.moves import Move
from rules.core.past import Change
from rules.core.table import Table
from rules.core.view import View
from rules.engine import changes
from rules.engine.forms import fields_of
from rules.ui.forms import Field
from rules.values.audience import SHEET
from rules.values.model import EventNumber
from rules.values.refusal import Refusal
from rules.values.validation import validated
from rules.values.words import clipped


@dataclass(frozen=True)
class Difference:
    """Reads "Lockpick 13 → 14" or, with no `before`, "Added Rope"."""

    label: str
    before: str = ""
    after: str = ""
    revertible: bool = False
    # The field that it is a change to, whose secrecy it shares.
    field: Field | None = None
    # For a long text: the words that differ, and the whole of it as it was.
    summary: str = ""
    old_text: str = ""


def describe(view: View, character: Character, fields: Field, change: Change) -> Difference | None:
    """None for a change that the seat may not see. `fields` are the character's, in that view."""
    path, before, after = change.path[1:], change.before, change.after
    if not view.knows(character, SHEET):
        return None
    if not path:
        return Difference("Created") if after else None
    parent = fields.find(".".join(path[:-1]))
    if parent and parent.control == "list":
        item = before or after
        if not isinstance(item, dict):
            return None
        return Difference(
            "Added" if after else "Removed", "", in_words(item["name"]), parent.editable, parent
        )
    if field := fields.find(".".join(path)):
        if field.control == "long":
            old, new = str(before or ""), str(after or "")
            label, may = f"{label_of(field)} changed", field.editable
            if isinstance(character, Npc) and not view.seat.is_gm:
                # Even one who may edit it now may not read what it used to hide.
                may = may and not _hid_something(view, character, old)
                if (old := unsecret(old)) == (new := unsecret(new)):
                    return None
            return Difference(label, "", "", may, field, summary=_reworded(old, new), old_text=old)
        if field.children:
            return Difference(f"{label_of(field)} changed", revertible=field.editable, field=field)
        may = field.editable and not _hid_something(view, character, before)
        # Until someone types in it, a field of a GM's own sheet stores nothing and shows its usual value.
        if field.control in ("number", "flag") and not field.optional and None in (before, after):
            said = "reset" if after is None else f"set to {in_words(after)}"
            return Difference(f"{label_of(field)} {said}", revertible=may, field=field)
        old, new = (in_words(field.choice_named(each)) for each in (before, after))
        return Difference(label_of(field), old, new, may, field)
    return _of_standing(view, character, change)


def _hid_something(view: View, character: Character, was: JsonValue) -> bool:
    return isinstance(character, Npc) and not view.seat.is_gm and unsecret(str(was)) != str(was)


def _reworded(old: str, new: str) -> str:
    """What lies between the words that both texts start with and those that both end with."""
    gone, come = deque(old.split()), deque(new.split())
    while gone and come and gone[0] == come[0]:
        gone.popleft()
        come.popleft()
    while gone and come and gone[-1] == come[-1]:
        gone.pop()
        come.pop()
    removed, added = clipped(" ".join(gone), 60), clipped(" ".join(come), 60)
    if removed and added:
        return f"“{removed}” → “{added}”"
    if removed:
        return f"Removed “{removed}”"
    return f"Added “{added}”" if added else "Only the spacing"


def _of_standing(view: View, character: Character, change: Change) -> Difference | None:
    """Changes to what every character has and no field shows."""
    before, after = change.before, change.after
    is_gm, manages = view.seat.is_gm, character.managed_by(view.seat)
    match change.path[1:]:
        case ("status",):
            may = is_gm or (view.may(character) and "dead" not in (before, character.status))
            return Difference("Status", str(before), str(after), may)
        case ("archived",):
            may = is_gm or (manages and not isinstance(character, Npc))
            return Difference("Archived" if after else "Restored", revertible=may)
        case ("portrait",):
            return Difference("Portrait changed", revertible=view.may(character))
        case ("owners",):
            return Difference("Owners", _owners(view, before), _owners(view, after), is_gm)
        case ("shared",):
            return Difference("Access by default", WORDS[str(before)], WORDS[str(after)], manages)
        case ("grants", id, *_) if seat := view.state.seat(id):
            return Difference(f"Access for {seat.name}", _access(before), _access(after), manages)
    return None


def _owners(view: View, ids: JsonValue) -> str:
    return names_of(view.state, map(str, ids if isinstance(ids, list) else ())) or "nobody"


def _access(grant: JsonValue) -> str:
    return WORDS[str(grant["access"] if isinstance(grant, dict) else grant or "default")]


class Revert(Move):
    """Put back what the command of event `seq` changed at `path`. `anyway` overwrites a later change."""

    slug = "revert"
    caption = "Revert"

    seq: EventNumber
    path: Path
    anyway: bool = False

    def recalls(self) -> int:
        return self.seq

    def play(self, table: Table) -> None:
        character = table.actor(Character)
        change, difference = self._entry(table, character)
        if not difference.revertible:
            raise Refusal("forbidden", "That change is not yours to revert.")
        tree = {character.id: character.model_dump(mode="json")}
        if changes.read(tree, change.path) == change.before:
            raise Refusal("settled", "That is already as it was.")
        if self.path == "portrait" and table.sources.is_erased(str(change.before)):
            raise Refusal("gone", "That portrait was erased to save room. Upload it again.")
        if not changes.reverse(tree, change):
            if changes.read(tree, change.path[:-1]) is None:
                raise Refusal("not_found", "That has been removed since.")
            if not self.anyway:
                retry = {"label": "Revert anyway", "args": {"anyway": True}}
                raise Refusal("in_the_way", "That has changed again since.", retry=retry)
            changes.write(tree, change.path, change.before, change.place)
        after = validated(type(character), tree[character.id])
        # A track quietly stops at its maximum, which would make the report untrue.
        kept = changes.read(after.model_dump(mode="json"), change.path[1:])
        if isinstance(change.before, int) and kept != change.before:
            raise Refusal("invalid", f"{difference.label} cannot be above its maximum. Raise that first.")
        table.put(after)
        _report(table, after, difference, public=self.path in ("status", "archived", "owners"))

    def _entry(self, table: Table, character: Character) -> tuple[Change, Difference]:
        """An entry that the seat may not see is refused exactly like one that never was."""
        past, view = table.sources.past.recalled, View.of(table.game, table.state, table.seat)
        heard = past and any(posted.audience.includes(table.seat) for posted in past.posted)
        shown = view.state.needed(Character, character.id)
        for change in past.changes if past and heard else ():
            named = change.path == (character.id, *self.path.split("."))
            if named and (difference := describe(view, shown, fields_of(view, shown), change)):
                return change, difference
        raise Refusal("not_found", "There is no such change in this sheet's history.")


def _report(table: Table, character: Character, difference: Difference, *, public: bool) -> None:
    label, field = difference.label, difference.field
    told = f"reverted “{f'{label} {difference.after}'.strip()}”"
    if difference.before:
        told = f"{label} is back to {difference.before}"
    if field:
        report(table, character, field, told, logged=field.name == "current" or field.control == "counter")
    elif public:
        table.tell(f"{character.name}: {told}.")
    else:
        table.note(f"{character.name}: {told}.", to=character.readers(table.state, SHEET))
