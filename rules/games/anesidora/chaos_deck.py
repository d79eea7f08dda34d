"""The Chaos Deck. No order is stored: each card is picked as it is drawn, so nobody can be told it."""

from collections.abc import Container, Iterable
from hashlib import blake2b
from typing import Annotated, Literal, Self

from pydantic import model_validator

from rules.common.turns.holding import TurnScene
from rules.core.characters import Character
from rules.core.events import Event
from rules.core.state import State
from rules.core.table import Table
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.ui.cards import Who
from rules.values.audience import EVERYONE, GMS, PUBLIC, Audience, Guarded
from rules.values.model import Count, Edit, Id, Item, ListOf
from rules.values.words import counted, listed

# "next" is a delayed card whose player has said "I go next".
Pile = Literal["undrawn", "drawn", "delayed", "next", "played"]
Phase = Literal["idle", "turns", "enemies", "escapes"]


class ChaosCard(Guarded):
    id: Annotated[Id, PUBLIC]
    pile: Annotated[Pile, PUBLIC] = "undrawn"
    # The characters who act on it. An Event has none.
    members: Annotated[tuple[Id, ...], PUBLIC] = ()
    # An Event's name, from the moment it is drawn.
    event: Annotated[str, PUBLIC] = ""
    # Its Turn was delayed, and is now being taken.
    resumed: bool = False

    def put_back(self) -> Self:
        """As it was before its Turn began."""
        return self.but(pile="next") if self.resumed else self.but(pile="undrawn", event="")

    def characters(self, state: State) -> list[Character]:
        return [character for id in self.members if (character := state.get(Character, id))]

    def face(self, state: State, *, in_full: bool = False) -> Who:
        characters = self.characters(state)
        if not characters:
            return Who(name=self.event or "Event", colour="event")
        faces = [Who.of(character, state) for character in characters]
        names = [face.name if in_full else face.short_name for face in faces]
        if npcs := [npc for npc in characters if isinstance(npc, AnesidoraNpc)]:
            if all(npc.known_group for npc in npcs):
                return Who(name=npcs[0].group, colour=faces[0].colour)
            if len(names) > 2:
                names = [names[0], f"{len(names) - 1} others"]
        return faces[0].but(name=listed(names), portrait=faces[0].portrait if len(faces) == 1 else "")


class CardDrawn(Event):
    kind = "card_drawn"
    look = "event"

    who: Annotated[Who, PUBLIC]
    round: Annotated[int, PUBLIC]
    delayed: Annotated[bool, PUBLIC] = False

    def sentence(self) -> str:
        if self.delayed:
            return f"{self.who.name} takes the delayed Turn"
        return f"Event drawn: {self.who.name}" if self.who.colour == "event" else f"Drawn: {self.who.name}"


class DeckScene(TurnScene):
    events: Annotated[
        ListOf[Item], Edit("Event cards", help="Players learn each name when it is drawn.")
    ] = ()
    combat: Annotated[bool, PUBLIC] = False
    phase: Annotated[Phase, PUBLIC] = "idle"
    # Undrawn cards stand in no order that matters; the others in the order they last moved.
    cards: Annotated[tuple[ChaosCard, ...], PUBLIC] = ()
    # Characters whose Turn this Round is over, so that leaving and coming back gains no second one.
    finished: tuple[Id, ...] = ()
    shuffles: Count = 0
    draws: Count = 0

    @property
    def words_to_come(self) -> Iterable[str]:
        return [event.name for event in self.events]

    @model_validator(mode="after")
    def _one_turn_at_a_time(self) -> Self:
        # Only undoing an older move can break this.
        in_hand = self.pile("drawn", "delayed", "next")
        if len(self.pile("drawn")) > 1 or (in_hand and self.phase != "turns"):
            raise ValueError("The Chaos Deck has moved on since. Undo the later Turns first.")
        return self

    def pile(self, *piles: Pile) -> list[ChaosCard]:
        return [card for card in self.cards if card.pile in piles]

    @property
    def drawn(self) -> ChaosCard | None:
        return next(iter(self.pile("drawn")), None)

    @property
    def turn(self) -> str:
        return f"{self.round}:{self.drawn.id if self.drawn else ''}"

    def card_of(self, character: str) -> ChaosCard | None:
        return next((card for card in self.cards if character in card.members), None)

    def moving(self, card: ChaosCard, pile: Pile) -> Self:
        others = (other for other in self.cards if other.id != card.id)
        finished = (*self.finished, *card.members) if pile == "played" else self.finished
        # A hold ends with the Turn that it held.
        held = self.held and card != self.drawn
        return self.but(cards=(*others, card.but(pile=pile)), finished=finished, held=held)

    def wanted(self, state: State) -> list[ChaosCard]:
        """A card for each player, each NPC or group, and each Event. In Combat, enemies have none."""
        hands: dict[str, list[str]] = {}
        for hero in state.present(Hero):
            player = state.players_of(hero)[0]
            # A GM plays Heroes for friends with no device, and each of those is a player too.
            hands.setdefault(hero.id if player.is_gm else player.id, []).append(hero.id)
        for npc in state.present(AnesidoraNpc):
            if not (self.combat and npc.enemy):
                group = blake2b(f"{npc.enemy}{npc.group.casefold()}".encode(), digest_size=6).hexdigest()
                hands.setdefault(group if npc.group else npc.id, []).append(npc.id)
        cards = [ChaosCard(id=id, members=tuple(members)) for id, members in hands.items()]
        return cards + [ChaosCard(id=event.id) for event in self.events]

    def for_viewer(self, visible: Container[str]) -> Self:
        shown = [
            card.but(members=members)
            for card in self.cards
            if (members := tuple(id for id in card.members if id in visible)) or not card.members
        ]
        if self.held:
            shown = [card.put_back() if card.pile == "drawn" else card for card in shown]
        # A held Turn looks the same as a hidden one, and as a hidden delay that stops the deck.
        piles = {card.pile for card in shown}
        stalled = "drawn" not in piles and (self.drawn is not None or not piles & {"delayed", "next"})
        undrawn = sorted((card for card in shown if card.pile == "undrawn"), key=lambda card: card.id)
        cards = (*undrawn, *(card for card in shown if card.pile != "undrawn"))
        held = self.held or (self.phase == "turns" and stalled)
        return super().for_viewer(visible).but(cards=cards, held=held)

    def reconcile(self, table: Table) -> None:
        cards = () if self.phase == "idle" else self._redealt(self.wanted(table.state))
        if cards == self.cards:
            return
        table.put(scene := self.but(cards=cards))
        if scene.phase == "turns" and not scene.drawn:
            scene.carry_on(table)

    def _redealt(self, wanted: list[ChaosCard]) -> tuple[ChaosCard, ...]:
        """Characters keep their card until the next shuffle, so that regrouping costs or gains no Turn."""
        homes = {member: card.id for card in wanted for member in card.members}
        events = {card.id: card for card in wanted if not card.members}
        cards: dict[str, ChaosCard] = {}
        for card in self.cards:
            members = tuple(member for member in card.members if homes.pop(member, None))
            if members or card.id in events:
                events.pop(card.id, None)
                cards[card.id] = card if members == card.members else card.but(members=members)
        kept = list(cards)
        for member, home in homes.items():
            card = cards.get(home) or ChaosCard(id=home)
            # Joining a card neither repeats a Turn nor misses one.
            if (member in self.finished) != (card.pile == "played"):
                card = ChaosCard(id=member, pile="played" if member in self.finished else "undrawn")
            cards[card.id] = card.but(members=(*card.members, member))
        late = (card for id, card in cards.items() if id not in kept)
        return (*late, *events.values(), *(cards[id] for id in kept))

    def shuffle(self, table: Table) -> None:
        scene = self.but(round=self.round + 1, shuffles=self.shuffles + 1, phase="turns", finished=())
        scene = scene.but(cards=tuple(scene.wanted(table.state)))
        if not scene.cards:
            scene.put_away(table)
            return
        table.put(scene)
        seen = [card for card in scene.cards if _in_sight(table, card)]
        table.notice(f"Round {scene.round} · {counted(len(seen), 'card')} shuffled")
        scene.draw(table)

    def put_away(self, table: Table) -> None:
        table.put(self.but(phase="idle", round=0, cards=(), finished=(), combat=False, held=False))
        table.notice("The Combat is over" if self.combat else "The deck is put away")

    def carry_on(self, table: Table, *, passing: str = "") -> None:
        """Between Turns: draw, unless someone other than the card just `passing` is delaying."""
        waiting = [card for card in self.pile("delayed") if card.id != passing]
        if self.pile("next"):
            self.begin_turn(table, self.pile("next")[0])
        elif self.pile("undrawn") and not waiting:
            self.draw(table)
        elif not self.pile("undrawn", "delayed"):
            self.finish_round(table)

    def finish_round(self, table: Table) -> None:
        if self.combat:
            table.put(self.but(phase="enemies"))
            table.notice("The enemies act")
        else:
            self.shuffle(table)

    def draw(self, table: Table) -> None:
        undrawn = {card.id: card for card in self.pile("undrawn")}
        # A draw that is undone is the same occasion again, and so gives the same card.
        occasion = f"{self.id}:{self.shuffles}:{self.draws}"
        card = undrawn[table.choose(list(undrawn), occasion)]
        name = next((event.name for event in self.events if event.id == card.id), "")
        self.but(draws=self.draws + 1).begin_turn(table, card.but(event=name))

    def begin_turn(self, table: Table, card: ChaosCard) -> None:
        scene = self.moving(card.but(resumed=card.pile != "undrawn"), "drawn").at_a_new_turn()
        table.put(scene)
        scene.announce_turn(table)

    def announce_turn(self, table: Table) -> None:
        if card := self.drawn:
            face, audience = announced(table, card)
            event = CardDrawn(who=face, round=self.round, delayed=card.resumed)
            table.emit(event, to=audience.within(self.turn_audience))
        elif self.phase == "turns":
            # The hold was between Turns, and someone may have asked to go next.
            self.carry_on(table)


def _in_sight(table: Table, card: ChaosCard) -> ChaosCard | None:
    """The card as players know it, if they know of it at all."""
    seen = tuple(member.id for member in card.characters(table.state) if table.aware_of(member).everyone)
    return card.but(members=seen) if seen or not card.members else None


def announced(table: Table, card: ChaosCard) -> tuple[Who, Audience]:
    """The card's face, and who may hear of it."""
    seen = _in_sight(table, card)
    return (seen or card).face(table.state, in_full=True), EVERYONE if seen else GMS
