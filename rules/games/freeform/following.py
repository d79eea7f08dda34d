"""Keeping a campaign's sheets and its game in step, whichever move changes either."""

from rules.common.editing import SetField
from rules.common.requests import RollRequest
from rules.common.sheets.creating import CreateCharacter, CreateNpc
from rules.common.sheets.importing import ImportCharacter
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.dice.formulas import keys_in, renamed
from rules.dice.variables import variable_key
from rules.games.freeform.answers import Answer
from rules.games.freeform.definition import OwnField, OwnGame, Section
from rules.games.freeform.faults import misread, unknown_names
from rules.games.freeform.own_fields import OWN
from rules.games.freeform.rolling import MakeOwnRoll
from rules.games.freeform.scene import FreeformScene, turns_in
from rules.games.freeform.sheet import Sheet
from rules.values.refusal import Refusal
from rules.values.words import counted, in_figures, listed

# The moves that make a sheet from what someone gives, and not as a copy.
_FILLING_IN = (CreateCharacter.slug, CreateNpc.slug, ImportCharacter.slug)
_ANOTHER_GAME = "That has fields which this campaign’s sheet lacks. Import the game that it is from first."


def fit_the_named(table: Table, move: type[Move]) -> None:
    """A sheet that was not at hand may have missed some changes to the game."""
    if OwnGame.of(table.state) and not move.rolls and not move.relays:
        named = (table.state.get(Sheet, id) for id in sorted(table.attempt.order.named_ids()))
        table.put(*(sheet.fitted(table.state) for sheet in named if sheet))


def follow(table: Table, before: State) -> None:
    if table.state is before:
        return
    old, game = OwnGame.of(before), OwnGame.of(table.state)
    if game and game is not old and not table.ledger.undone:
        _require_plain_formulas(old, game)
    if old and game is not old and not table.ledger.undone:
        _warn_of_losses(table, old, game)
        if game:
            table.put(game := _with_renames(old, game))
            _require_known_names(old, game)
    for sheet in table.stirred(Sheet) if game is old else table.state.all(Sheet):
        # An undo leaves one that is out of play just as it was, to catch up later.
        if table.ledger.undone and not (sheet.at_hand or table.state.scene.has(sheet.id)):
            continue
        if game and not table.ledger.undone:
            _require_valid(table, game, before.get(Sheet, sheet.id), sheet)
            table.put(sheet := sheet.fitted(table.state))
        elif game is None and old is None and sheet.own and table.attempt.order.move == ImportCharacter.slug:
            raise Refusal("invalid", _ANOTHER_GAME)
        health = game.health(sheet.kind) if game else None
        vital = sheet.fitted(table.state).by_id(OWN)[health.id].track(health) if health else None
        if (vital, bool(game)) != (sheet.vital, sheet.follows_the_campaign):
            table.put(sheet.but(vital=vital, follows_the_campaign=bool(game)))
    if old and game is not old:
        _follow_requests(table, before)
        scene = table.state.current(FreeformScene)
        if scene.by_cards and turns_in(table.state) != "cards":
            table.put(scene.without_cards())


def _follow_requests(table: Table, before: State) -> None:
    """A request takes its roll's new name, and is withdrawn once that cannot be rolled."""
    for request in table.state.all(RollRequest):
        move = table.game.read(request.order)
        # One that an undo has just brought back fits the game that came back with it.
        if not isinstance(move, MakeOwnRoll) or not before.get(RollRequest, request.id):
            continue
        if not move.can_be_made(table.state, table.state.get(Sheet, request.character)):
            request.dismiss(table)
            continue
        what = request.what.replace(move.summary_in(before), move.summary_in(table.state), 1)
        table.put(request.but(what=what))


def _warn_of_losses(table: Table, old: OwnGame, game: OwnGame | None) -> None:
    """What was typed stays on the sheets, out of sight, so that an undo brings all of it back."""
    gone, filled = list[OwnField](), set[str]()
    for layout in ("pc", "npc"):
        kept = {field.id for field in game.fields(layout)} if game else set()
        lost = [field for field in old.fields(layout) if field.id not in kept]
        sheets = [sheet for sheet in table.state.all(Sheet) if sheet.kind == layout]
        answers = ((sheet.id, sheet.by_id(OWN).get(field.id)) for sheet in sheets for field in lost)
        filled.update(id for id, answer in answers if answer and not answer.is_blank)
        gone += lost
    names = list(dict.fromkeys(field.name for field in gone))
    what = listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"])
    typed = f" {counted(len(filled), 'sheet')} in play will lose what was typed there." if filled else ""
    if game and gone and len(unknown_names(game)) > len(unknown_names(old)):
        typed += " A formula or a roll that names it will read 0."
    fields = f"That takes {what} off {_sheets_without(game, names)}.{typed} " if gone else ""
    rolls = _rolls_lost(table, old, game)
    table.warn_unless(not (fields or rolls), "removes_fields", f"{fields}{rolls}Undo brings it back.")


def _rolls_lost(table: Table, old: OwnGame, game: OwnGame | None) -> str:
    """A roll is known by its name, unless it is being renamed."""
    if table.attempt.order.move == SetField.slug:
        return ""
    kept = {variable_key(roll.name) for roll in (game.rolls if game else ())}
    lost = [f"“{roll.name}”" for roll in old.rolls if variable_key(roll.name) not in kept]
    return f"The game loses {counted(len(lost), 'roll')}: {listed(lost)}. " if lost else ""


def _sheets_without(game: OwnGame | None, names: list[str]) -> str:
    """Characters and NPCs often have fields of the same name, and each is removed by itself."""
    for layout, others in (("npc", "every character’s sheet"), ("pc", "every NPC’s sheet")):
        if game and {field.name for field in game.fields(layout)}.issuperset(names):
            return others
    return "every sheet"


def _with_renames(old: OwnGame, game: OwnGame) -> OwnGame:
    """Formulas and rolls follow a field to its new name."""
    names: dict[str | None, dict[str, str]] = {}
    for layout in ("pc", "npc"):
        was = {field.id: field.key for field in old.fields(layout)}
        now = {field.key for field in game.fields(layout)}
        names[layout] = {
            was[one.id]: one.name for one in game.fields(layout) if was.get(one.id, one.key) not in now
        }
    names[None] = names["npc"] | names["pc"]
    if not names[None]:
        return game
    # Both sheets use the rolls, so a number that one names has to be renamed on both.
    rolled = {*keys_in(game.initiative), *(key for roll in game.rolls for key in roll.keys)}
    for layout in ("pc", "npc"):
        now = {field.key for field in game.fields(layout)}
        along = {
            key: name
            for key, name in names[None].items()
            if key in rolled & now and variable_key(name) not in now
        }
        names[layout] |= along
        game = game.but(**{layout: tuple(_with_names(one, along) for one in game.sections(layout))})
    return game.reworded(lambda text, layout: renamed(text, names[layout]))


def _with_names(section: Section, names: dict[str, str]) -> Section:
    return section.but(fields=tuple(one.but(name=names.get(one.key, one.name)) for one in section.fields))


def _require_plain_formulas(old: OwnGame | None, game: OwnGame) -> None:
    faults = misread(game)
    if new := sorted(faults.keys() - (misread(old) if old and faults else {})):
        raise Refusal("invalid", faults[new[0]])


def _require_known_names(old: OwnGame, game: OwnGame) -> None:
    """A slip in a formula is refused. Taking away what a formula needs is only shown in the editor."""

    def numbers(one: OwnGame) -> list[tuple[str, str]]:
        return [(field.id, field.kind) for layout in ("pc", "npc") for field in one.fields(layout)]

    faults, known = unknown_names(game), unknown_names(old)
    if numbers(old) == numbers(game) and len(faults) > len(known):
        raise Refusal("invalid", min(faults, key=known.__contains__))


def _require_valid(table: Table, game: OwnGame, old: Sheet | None, sheet: Sheet) -> None:
    """Only what has just been typed is checked, so a range that is narrowed takes nothing away."""
    move = table.ledger.core.move if table.ledger.core else ""
    if (old and old.own == sheet.own) or not (old or move in _FILLING_IN):
        return
    fields = {field.id: field for field in game.fields(sheet.kind)}
    if move == ImportCharacter.slug:
        _check_imported(table, fields, sheet)
        return
    had = old.fitted(table.state).by_id(OWN) if old else {}
    for answer in sheet.own:
        if answer.id in fields:
            _require_within(fields[answer.id], had.get(answer.id) or Answer(id=answer.id), answer)


def _check_imported(table: Table, fields: dict[str, OwnField], sheet: Sheet) -> None:
    """A file may be older than the game's ranges, choices and fields, and keeps what it has."""
    known = {id for field in fields.values() for id in (field.id, field.filed_as)}
    if 2 * sum(answer.id in known for answer in sheet.own) < len(sheet.own):
        raise Refusal("invalid", _ANOTHER_GAME)
    if spare := sum(answer.id not in known and not answer.is_blank for answer in sheet.own):
        table.tell(
            f"The file of {sheet.name} has {counted(spare, 'field')} that this game lacks.",
            to=table.state.aware_of(sheet),
        )


def _require_within(field: OwnField, was: Answer, answer: Answer) -> None:
    if (
        field.kind == "number"
        and answer.value != was.value
        and not field.low <= answer.number(field) <= field.high
    ):
        raise Refusal(
            "invalid", f"{field.name} goes from {in_figures(field.low)} to {in_figures(field.high)}."
        )
    if field.kind == "choice" and answer.text not in (None, was.text, *field.options):
        raise Refusal("invalid", f"{field.name} must be one of these: {', '.join(field.options)}.")
    if field.kind == "list" and len(answer.things) > max(field.high, len(was.things)):
        raise Refusal("limit", f"{field.name} holds at most {counted(field.high, 'thing')}.")
