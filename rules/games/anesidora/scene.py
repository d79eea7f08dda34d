"""A Scene: the deck, the Zones, and what each character has done this Round."""

from collections.abc import Container
from typing import Annotated, Any, Self

from rules.common.targeting import is_enemy
from rules.core.characters import Character
from rules.core.documents import Member, Scene
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.games.anesidora.chaos_deck import DeckScene
from rules.games.anesidora.fate_rolls import OpenFateRoll
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.games.anesidora.zones import Route, Zone, ZonedScene
from rules.values.audience import EVERYONE, PUBLIC
from rules.values.model import Count

WALK = 2
RUN = 3 * WALK


class Doings(Member):
    """One character's Round."""

    acted: bool = False
    # Rolled a Challenge during their Turn, and so can no longer start to run.
    challenged: bool = False
    moved: Count = 0
    running: bool = False
    # Entered the Zone of a melee-armed enemy.
    stopped: bool = False
    # Shared a Zone with one at some moment of the Turn.
    threatened: bool = False
    escaping: bool = False
    # Taken off an NPC's Damage by Maneuvers.
    weakened: Count = 0

    @property
    def begun(self) -> bool:
        return bool(self.acted or self.moved or self.running)

    @property
    def zones_left(self) -> int:
        return 0 if self.stopped else max(0, (RUN if self.running else WALK) - self.moved)


def is_beaten(character: Character) -> bool:
    return bool(character.health and character.health.maximum and not character.health.current)


def foes(state: State, character: Character) -> list[Character]:
    """Those on the other side who can fight. A hidden NPC counts for nothing until it is revealed."""
    return list(state.selection(fighting_for, not is_enemy(character)))


def fighting_for(state: State, enemies: bool, melee_only: bool = False) -> list[Character]:
    side = (one for one in state.present(Character) if is_enemy(one) == enemies)
    able = (one for one in side if one.status == "active" and not one.is_hidden)
    return [one for one in able if not (melee_only and getattr(one, "ranged", False))]


def _group(state: State, name: str, enemy: bool, hidden: bool) -> list[AnesidoraNpc]:
    active = (npc for npc in state.present(AnesidoraNpc) if npc.status == "active")
    return [npc for npc in active if (npc.group.casefold(), npc.enemy, npc.hidden) == (name, enemy, hidden)]


class AnesidoraScene(ZonedScene, DeckScene):
    doings: Annotated[tuple[Doings, ...], PUBLIC] = ()

    def doings_of(self, character: Character) -> Doings:
        return self.by_id("doings").get(character.id) or Doings(id=character.id)

    def noting(self, character: Character, **changes: Any) -> Self:
        doings = {done.id: done for done in self.doings}
        doings[character.id] = self.doings_of(character).but(**changes)
        return self.but(doings=tuple(doings.values()))

    def is_turn_of(self, character: Character) -> bool:
        return not self.held and self.drawn is not None and character.id in self.drawn.members

    def must_escape(self, character: Character) -> bool:
        return self.phase == "escapes" and is_beaten(character) and _can_get_away(character)

    def group_of(self, state: State, character: Character) -> list[Character]:
        """The NPC and those of its group who are on their feet in the Scene, and as hidden as it is."""
        if not (isinstance(character, AnesidoraNpc) and character.group):
            return [character]
        mates = state.selection(_group, character.group.casefold(), character.enemy, character.hidden)
        return [character, *(npc for npc in mates if npc.id != character.id)]

    def held_zones(self, state: State, character: Character, *, by_melee: bool = False) -> set[str]:
        """The ids of Zones that hold one of the character's enemies."""
        if not self.zones:
            return set()
        enemies = not is_enemy(character)
        holders = (foe.id for foe in state.selection(fighting_for, enemies, by_melee))
        return {zone.id for zone in self.zones_of(holders, enemies=enemies)}

    def engaged(self, state: State, character: Character) -> bool:
        """Whether a melee-armed enemy is in the character's Zone now."""
        here = self.zone_of(character)
        return here is not None and here.id in self.held_zones(state, character, by_melee=True)

    def can_escape_from(self, zone: Zone, state: State, character: Character) -> bool:
        """No enemy is there, and none is in some way from there to an edge."""
        held = self.held_zones(state, character)
        ways = self.routes(zone, held)
        return zone.id not in held and any(z.edge and z.id in ways and z.id not in held for z in self.zones)

    def way_out(self, state: State, character: Character) -> Route | None:
        """The shortest free move after which the character can Escape."""
        here = self.zone_of(character)
        if here is None:
            return None
        ways = self.routes(here, self.held_zones(state, character, by_melee=True)).values()
        within = (way for way in ways if len(way) <= self.doings_of(character).zones_left)
        return next((way for way in within if self.can_escape_from((here, *way)[-1], state, character)), None)

    def for_viewer(self, visible: Container[str]) -> Self:
        return super().for_viewer(visible).but(doings=tuple(d for d in self.doings if d.id in visible))

    def reconcile(self, table: Table) -> None:
        if table.seat.id and not table.has_changed(Scene, Character):
            return
        remaining = table.state.remaining
        scene = self.but(standings=remaining(self.standings), doings=remaining(self.doings))
        scene = scene._with_turns_spent(table.state, self.doings)
        if scene != self:
            table.put(scene)
        DeckScene.reconcile(scene, table)
        _note_threats(table)

    def _with_turns_spent(self, state: State, doings: tuple[Doings, ...]) -> Self:
        """Leaving and coming back gains no second Turn, nor an enemy a second attack."""
        present = {character.id: character for character in state.present(Character)}
        left = (done.id for done in doings if done.begun and done.id not in present)
        scene = self.but(finished=(*self.finished, *(id for id in left if id not in self.finished)))
        noted = {done.id for done in self.doings}
        for id in self.finished if self.phase == "enemies" else ():
            if id in present and id not in noted and is_enemy(present[id]):
                scene = scene.noting(present[id], acted=True)
        return scene

    def finish_round(self, table: Table) -> None:
        for roll in table.state.all(OpenFateRoll):
            roll.at_last_card(table)
        DeckScene.finish_round(self, table)

    def next_round(self, table: Table) -> None:
        """After the enemies act, everyone with no Morale gets a free move and tries to Escape."""
        for roll in table.state.all(OpenFateRoll) if self.phase != "idle" else ():
            roll.at_last_card(table)
        if self.phase == "enemies":
            table.put(self)
            _let_escapers_go(table)
            scene = table.state.current(AnesidoraScene).but(phase="escapes", doings=())
            table.put(scene)
            if any(map(scene.must_escape, table.state.present(Hero))):
                table.notice("The beaten try to Escape")
                return
        else:
            table.put(scene := self)
        for character in filter(scene.must_escape, table.state.present(Character)):
            if scene.way_out(table.state, character) is not None:
                escaped(table, character)
            elif scene.zones:
                text = f"{character.name} has no way out, and tries again next Round."
                table.tell(text, to=EVERYONE, about=[character])
        scene.shuffle(table)

    def shuffle(self, table: Table) -> None:
        table.put(self)
        _let_escapers_go(table)
        table.remove(*(prompt for prompt in table.state.all(Prompt) if prompt.kind == "crossing"))
        DeckScene.shuffle(self.but(doings=()), table)

    def put_away(self, table: Table) -> None:
        DeckScene.put_away(self.but(doings=()), table)
        if not self.combat:
            return
        for roll in table.state.all(OpenFateRoll):
            roll.settle(table)
        for fighter in (*table.state.all(Hero), *table.state.cast):
            assert isinstance(fighter, Hero | AnesidoraNpc)
            if fighter.status != "dead" and not fighter.archived:
                status = (
                    "active" if isinstance(fighter, Hero) and fighter.status == "fled" else fighter.status
                )
                table.put(fighter.but(morale=fighter.morale.refilled(), status=status))
        table.tell("Morale refills. Wounds and Injuries stay.", to=EVERYONE)


def escaped(table: Table, character: Character) -> None:
    table.put(character.but(status="fled"))
    table.tell(f"{character.name} has Escaped.", to=EVERYONE, about=[character])


def _let_escapers_go(table: Table) -> None:
    scene = table.state.current(AnesidoraScene)
    for character in table.state.present(Character):
        if scene.doings_of(character).escaping and _can_get_away(character):
            escaped(table, character)


def _can_get_away(character: Character) -> bool:
    return character.status == "active" and not character.dying


def _note_threats(table: Table) -> None:
    """A threat lasts the Turn, even if the enemy leaves. A Turn delayed before moving has not begun."""
    for hero in table.state.present(Hero):
        scene = table.state.current(AnesidoraScene)
        card, done = scene.card_of(hero.id), scene.doings_of(hero)
        if scene.is_turn_of(hero) and not done.threatened and scene.engaged(table.state, hero):
            table.put(scene.noting(hero, threatened=True))
        elif card and card.pile == "delayed" and done.threatened and not done.moved:
            table.put(scene.noting(hero, threatened=False))
