"""A blow that has been struck: its defence, its counter and its damage."""

from typing import Self

from rules.common.turns.holding import TurnScene
from rules.core.events import Event, Remark
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.games.afterhack import reading
from rules.games.afterhack.contests import Entry, JointRoll, Ranked, in_the_open
from rules.games.afterhack.effect_dice import PlainDice
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.sheet import Sheet, hand_weapons
from rules.games.afterhack.weapons import Armed, hurt
from rules.ui.cards import Card
from rules.values.model import Id, Value
from rules.values.refusal import Refusal
from rules.values.words import possessive


class Fighter(Value):
    id: Id
    entry: Entry
    effect_die: str
    bonus: int
    real_dice: bool = False

    @classmethod
    def rolling(cls, table: Table, move: Armed, sheet: Sheet) -> Self:
        chance = move.chance(table.state, sheet)
        entry = Entry.of(sheet, chance, chance.roll(table))
        return cls(
            id=sheet.id,
            entry=entry,
            effect_die=str(chance.effect_die),
            bonus=move.held(sheet).bonus,
            real_dice=table.dice.typed,
        )

    @property
    def critical(self) -> bool:
        return self.entry.reading.outcome == "critical"


class CalledOff(Event):
    kind = "called_off"

    def sentence(self) -> str:
        return "The blow is called off, and nobody is harmed."

    def draw(self, card: Card) -> Card:
        if card.look != "roll":
            return super().draw(card)
        return card.but(outcome="Called off", detail="nobody is harmed", tone="")


class Bout(JointRoll):
    """A blow that waits for its defence, and then for its damage."""

    kind = "bout"

    # The attacker, and then the defender once they have rolled.
    fighters: tuple[Fighter, ...]
    defender: Id

    def is_action_of(self, character: str) -> bool:
        return self.fighters[0].id == character

    def follow(self, table: Table) -> None:
        awaited = any(prompt.card == self.id for prompt in table.state.all(Prompt))
        if not (awaited and in_the_open(table, self.fighters[0].id) and in_the_open(table, self.defender)):
            self.settle(table)

    def settle(self, table: Table) -> None:
        table.close(self)
        table.follow_up(self, CalledOff())

    def outlasts_the_night(self, state: State) -> bool:
        return bool(state.current(TurnScene).round)

    def victor(self, state: State) -> tuple[Fighter, Fighter] | None:
        """The winner and the loser, if anybody is harmed. Someone who is out harms nobody."""
        place = reading.winner([fighter.entry.reading for fighter in self.fighters])
        if place is None:
            return None
        won, lost = self.fighters[place], self.fighters[1 - place]
        landed = won.entry.reading.succeeded or not state.one(AfterhackOptions).winner_must_succeed
        return (won, lost) if landed and state.needed(Sheet, won.id).status == "active" else None

    def land(self, table: Table) -> None:
        table.close(self)
        if not (pair := self.victor(table.state)):
            table.follow_up(self, Remark(label="Damage", text="Nobody is harmed."))
            return
        won, lost = pair
        die = PlainDice.read(won.effect_die)
        total = (
            die.maximum if won.critical else die.roll(table.dice, f"{possessive(won.entry.name)} damage")[0]
        )
        words = f"{total} on {die}, its most for a critical" if won.critical else f"{total} on {die}"
        if won.id == self.defender:
            words = f"A counter: {words}"
        margin = max(0, won.entry.reading.effect_number - lost.entry.reading.effect_number)
        extra = margin // table.state.one(AfterhackOptions).margin_per_damage
        victor, victim = table.state.needed(Sheet, won.id), table.state.needed(Sheet, lost.id)
        terms = (won.bonus, "weapon"), (extra, f"for a margin of {margin}")
        table.follow_up(self, hurt(table, victim, (total, words), *terms), about=(victor, victim))


class Defend(Armed):
    """Defend against a blow, which spends no action."""

    slug = "defend"
    caption = "Defend"

    prompt: Id

    def play(self, table: Table) -> None:
        prompt = table.owed(Defence, self.prompt)
        sheet, bout = table.find(Sheet, prompt.character), table.state.needed(Bout, prompt.card)
        if self.held(sheet) not in hand_weapons(sheet):
            raise Refusal("wrong_weapon", f"{self.held(sheet).name} is a missile weapon.")
        table.close(prompt)
        bout = bout.but(fighters=(*bout.fighters, Fighter.rolling(table, self, sheet)))
        table.follow_up(bout, Ranked.of(bout.who, bout.title, [fighter.entry for fighter in bout.fighters]))
        pair = bout.victor(table.state)
        if pair and not pair[0].critical and _is_anothers_die(table, pair[0]):
            table.put(bout, DamageDue(id=table.new_id(), card=bout.id, character=pair[0].id))
        else:
            bout.land(table)


def _is_anothers_die(table: Table, winner: Fighter) -> bool:
    """A GM may roll for anyone, but a real die is asked of the player who holds it."""
    sheet = table.state.needed(Sheet, winner.id)
    if not sheet.editable_by(table.seat):
        return True
    players = table.state.players_of(sheet)
    real_dice = winner.real_dice or table.dice.typed
    return real_dice and bool(players) and table.seat not in players and not table.dice.has_spare_faces


class RollDamage(Move):
    """Roll the effect die of a blow that has won."""

    slug = "roll_damage"
    caption = "Roll damage"

    prompt: Id

    def play(self, table: Table) -> None:
        table.state.needed(Bout, table.owed(DamageDue, self.prompt).card).land(table)


class Defence(Prompt):
    kind = "defence"


class DamageDue(Prompt):
    kind = "damage_due"
