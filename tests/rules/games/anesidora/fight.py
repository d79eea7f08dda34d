"""A table with a road of eight Zones, numbered from 0, and two Heroes at its start."""

import json

from rules.common.editing import AddItem
from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.games.anesidora.attacks import Attack
from rules.games.anesidora.game import GAME
from rules.games.anesidora.movement import LayOutZones, LinkZones, MoveToZone, Place
from rules.games.anesidora.turns import EndTurn, StartRound
from tests.rules.table import ANA, BEN, MemoryTable, refused


class Fight(MemoryTable):
    """The road runs along the top row of the grid and back along the bottom. Both its ends are edges."""

    def __init__(self, *, zones=True, seed=0):
        super().__init__(GAME, seed=seed)
        # Against the usual Difficulty To Hit of 2, these roll seven Fate Dice.
        self.hero = self.pc("Kassandra", ANA, {"skills.melee.rank": 2, "skills.shooting.rank": 2})
        self.friend = self.pc("Brand", BEN)
        self.bow = self.give("weapons", name="Bow", ranged=True, cost=0)
        if zones:
            self.play(LayOutZones(columns=4, rows=2))
            ids = [zone.id for zone in self.scene.zones]
            self.road = ids[:4] + ids[:3:-1]
            for column in range(3):
                self.play(LinkZones(zones=(ids[column], ids[column + 4]), joined=False))
            self.terrain(3, edge=False)
            self.terrain(4, edge=False)

    def give(self, path, **values):
        self.play(AddItem(document=self.hero.id, path=path, values=values))
        return getattr(self[self.hero], path)[-1].id

    def terrain(self, zone, **values):
        for name, value in values.items():
            self.edit(self.scene, f"zones.{self.road[zone]}.{name}", value)

    def enemy(self, name="Wolf", at=0, *, hidden=False, morale=20, **values):
        npc = self.npc(name, {"morale.maximum": morale, "morale.current": morale, **values}, hidden=hidden)
        if self.scene.zones:
            self.put(npc, at)
        return npc

    def put(self, character, zone):
        return self.play(Place(zone=self.road[zone]), character=character)

    def where(self, character):
        return self.road.index(self.scene.zone_of(self[character]).id)

    def morale(self, *characters):
        return [self[character].morale.current for character in characters]

    def begin(self, first=ANA):
        self.stack(first)
        return self.play(StartRound(combat=True))

    def end_turns(self, overrule=()):
        while self.scene.phase == "turns":
            self.play(EndTurn(), overrule=overrule)

    def act(self, move, **how):
        return self.play(move, **{"by": ANA, "character": self.hero} | how)

    def go(self, zone, *, run=False, **how):
        return self.act(MoveToZone(zone=self.road[zone], run=run), **how)

    def attack(self, target, dice=None, **args):
        return self.act(Attack(target=target.id, **args), dice=dice)

    def name_a_price(self, dice, choice):
        """The hero attacks a wolf, which is returned, and their choice waits for the GM's word."""
        self.edit("options", "approval_first", True)
        wolf = self.enemy()
        self.begin()
        self.attack(wolf, dice)
        self.choose(choice)
        return wolf

    def shoot(self, target, **args):
        """The dice that a shot gains or loses."""
        reading = self.attack(target, weapon=self.bow, **args).reading
        return len(reading.symbols) - 7

    def choices(self, seat=ANA):
        return [control.label for offer in self.offers(seat) for control in offer.controls]

    def choose(self, label, *, by=ANA, **fields):
        return self.tap(self.buttons(by)[label], by=by, **fields)

    def maneuver(self, label):
        """Open the form of Maneuvers, and tap one."""
        (control,) = (c for offer in self.offers(ANA) for c in offer.controls if c.move == "maneuver")
        (use,) = (value for value, shown in self.form(control)["on"].choices if shown == label)
        return self.tap(control, by=ANA, on=use)

    def form(self, control, seat=ANA):
        """The fields of the form that a button opens, by name."""
        order = Order(move=control.move, args=json.loads(control.args), character=control.character)
        return {field.name: field for _, field in form_for(self.view(seat), order, ask=control.ask).fields}

    def forbids(self, move, code, saying, *, by=ANA, character=None):
        """The move is refused in those words, and the GM can do it anyway, which is logged."""
        character = character or self.hero
        with refused(code, saying):
            self.play(move, by=by, character=character)
        with refused(code) as caught:
            self.play(move, character=character)
        assert caught.value.detail["overrulable"]
        played = self.play(move, character=character, overrule=[code])
        assert "overruled" in [event.kind for event in played.events()]
