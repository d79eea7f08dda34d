"""Ana plays Kit and Ben plays Oro, against a Guard and a Sniper. Everyone shoots at a target of 13."""

from rules.common.editing import AddItem
from rules.games.infinity.actions import Act
from rules.games.infinity.game import GAME
from rules.games.infinity.initiative import NextTurn
from rules.games.infinity.open_action import OpenAction, RollAction
from rules.games.infinity.reactions import React
from rules.games.infinity.wounds import Hit, TakeHit
from tests.rules.table import ANA, BEN, GM, MemoryTable

TROOPER = {"ph": 12, "wip": 10, "skills.ranged_combat.level": 1, "skills.dodge.level": 0}
PLAYERS = {"Kit": ANA, "Oro": BEN}


class Squad(MemoryTable):
    """Its methods take characters by name."""

    def __init__(self):
        super().__init__(GAME)
        self.ids = {name: self.pc(name, seat, TROOPER).id for name, seat in PLAYERS.items()}
        self.add("Kit", "gear", name="Rifle", dam=13, burst=3)
        self.enlist("Guard", own_arm=3)
        self.enlist("Sniper", dam=15)

    def enlist(self, name, *, hidden=False, **values):
        self.ids[name] = self.npc(name, TROOPER | values, hidden=hidden).id

    def sheet(self, name):
        return self[self.ids[name]]

    def set(self, name, path, value, by=GM):
        return self.edit(self.ids.get(name, name), path, value, by=by)

    def do(self, name, move, *, by=None, **how):
        return self.play(move, by=by or PLAYERS.get(name, GM), character=self.ids[name], **how)

    def add(self, who, path, **values):
        return self.do(who, AddItem(path=path, values=values))

    def initiative(self, *dice):
        return self.play(NextTurn(), dice=dice)

    def act(self, name, *skills, at=None, dice=(), overrule=(), by=None, **args):
        act = Act(skills=skills, target=self.ids.get(at), **args)
        return self.do(name, act, by=by, dice=dice, overrule=overrule)

    def unseen(self, name, *skills, **args):
        """An Action that no opponent can see, and that is therefore rolled at once."""
        return self.act(name, *skills, seen_by=(), by=GM, **args)

    def react(self, name, skill, *dice, overrule=(), **args):
        return self.do(name, React(action=self.action.id, skill=skill, **args), dice=dice, overrule=overrule)

    def roll(self, *dice, by=GM):
        return self.play(RollAction(action=self.action.id), by=by, dice=dice)

    def armor(self, die, by=GM):
        return self.play(TakeHit(prompt=self.state.one(Hit).id), by=by, dice=[die])

    @property
    def action(self):
        return self.state.one(OpenAction)

    @property
    def hits(self):
        return [(self[hit.character].name, hit.dam, hit.effect) for hit in self.state.all(Hit)]

    @property
    def pools(self):
        return {side.name: self.scene.pool(self.state, side) for side in self.scene.sides}

    def tally(self, name):
        return self.scene.tally(self.sheet(name))

    def wounds(self, name):
        return self.sheet(name).wounds.current
