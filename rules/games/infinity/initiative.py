"""Rolling for the order of the sides, and passing from one to the next."""

from itertools import groupby

from rules.common.turns.guards import require_unchanged
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.games.infinity.open_action import OpenAction
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.rolls import Thrown, faces, throw
from rules.games.infinity.scene import Conflict, Side, ValorPrompt, in_the_open, owed_rolls, side_of
from rules.games.infinity.sheet import Sheet
from rules.ui.cards import Handful, Line, Who
from rules.values.audience import EVERYONE
from rules.values.model import Id
from rules.values.refusal import Refusal
from rules.values.words import possessive


class InitiativeRolled(Thrown):
    kind = "initiative"


def _ranked(table: Table, sides: list[Side], shown: list[Handful], *, again: bool = False) -> list[Side]:
    """Only successes count. Sides that tie, with a success or with none, roll again for their places."""
    scene, rolled = table.state.current(Conflict), []
    occasion = "initiative, again" if again else "initiative"
    for side in sides:
        members = scene.members(table.state, side)
        rollers = [sheet for sheet in members if scene.in_action(sheet)] or members
        throws = [throw(table, sheet.wip, f"{possessive(sheet.name)} {occasion}")[0] for sheet in rollers]
        best = max((one.die for one in throws if one.succeeds), default=0)
        shown.append(Handful(label=f"{side.name}, again" if again else side.name, faces=faces(throws)))
        rolled.append((best, side if again else side.but(initiative=best or None)))
    rolled.sort(key=lambda pair: -pair[0])
    order = []
    for _, group in groupby(rolled, lambda pair: pair[0]):
        tied = [side for _, side in group]
        order += _ranked(table, tied, shown, again=True) if len(tied) > 1 else tied
    return order


def _roll_initiative(table: Table) -> None:
    names = {side_of(sheet): sheet.side_name for sheet in in_the_open(table.state)}
    if not names:
        raise Refusal("nobody", "Nobody is in the scene yet. Add a character or an NPC first.")
    shown: list[Handful] = []
    sides = _ranked(table, [Side(id=id, name=name) for id, name in names.items()], shown)
    working = tuple(
        Line(label=side.name, text=str(side.initiative or "Nobody made the roll")) for side in sides
    )
    event = InitiativeRolled(
        # Everyone sees this card, and the command may name a hidden NPC.
        who=Who.seat(table.seat),
        title="Initiative",
        dice=tuple(shown),
        verdict=f"{sides[0].name} first",
        working=working,
    )
    table.emit(event, to=EVERYONE)
    table.state.current(Conflict).begin_turn(table, tuple(sides))


def _require_nothing_owed(table: Table) -> None:
    """A seat is held up only by what it can see, since a refusal would give the rest away."""
    for owed in owed_rolls(table.state):
        if not table.state.sees(table.seat, owed.id):
            continue
        if isinstance(owed, OpenAction):
            table.require(False, "action_open", "An Action is still waiting for its Reactions or its roll.")
        else:
            name = table.state.needed(Sheet, owed.character).name
            roll = "Valor" if isinstance(owed, ValorPrompt) else "armor"
            table.require(False, "roll_owed", f"{possessive(name)} {roll} roll comes first.")


class ConflictMove(Move):
    # The moment you saw: the scene's turn and acting side, joined by a colon.
    moment: Id | None = None

    def scene(self, table: Table) -> Conflict:
        scene = table.state.current(Conflict)
        require_unchanged(self.moment, scene.moment, "That part of the Turn is already over.")
        return scene


class NextTurn(ConflictMove):
    """Roll initiative to begin a conflict, or begin its next Turn. Typed dice go one side at a time."""

    slug = "next_turn"
    caption = "Roll initiative"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = self.scene(table)
        table.require(
            not scene.acting, "turn_not_over", "A side still has Actions to use. Have it pass first."
        )
        _require_nothing_owed(table)
        if scene.turn and not table.state.one(InfinityOptions).initiative_every_turn:
            scene.begin_turn(table, scene.sides)
        else:
            _roll_initiative(table)


class PassSide(ConflictMove):
    """The acting side passes, and loses what is left of its pool."""

    slug = "pass_side"
    caption = "Pass"

    def play(self, table: Table) -> None:
        scene = self.scene(table)
        members = scene.members(table.state, scene.side) if scene.side else []
        if not (scene.side and (table.seat.is_gm or any(sheet.editable_by(table.seat) for sheet in members))):
            raise Refusal("not_your_turn", "It is not your side that is acting.")
        _require_nothing_owed(table)
        table.tell(f"{scene.side.name}: no more Actions this Turn.", to=EVERYONE)
        scene.pass_on(table)


class EndConflict(Move):
    """End the conflict."""

    slug = "end_conflict"
    caption = "End the conflict"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = table.state.current(Conflict)
        if not scene.turn:
            raise Refusal("no_conflict", "No conflict is under way.")
        table.remove(*table.state.all(ValorPrompt))
        _require_nothing_owed(table)
        table.put(scene.but(turn=0, sides=(), acting=None, tallies=()))
        table.notice("The conflict is over")
