"""A table of two: Ana plays Vesper, and Ben plays Moth."""

from rules.common.scenes import PrepareScene, StartScene
from rules.games.astro_inferno.aspects_and_truths import Establish, known_facts
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.game import GAME
from rules.games.astro_inferno.open_check import OpenCheck, Reminder
from rules.games.astro_inferno.strain import Strain
from tests.rules.table import ANA, BEN, GM, MemoryTable

SKILLS = {
    "skills.movement.climb": 15,
    "skills.literacy.pantheon": 20,
    "skills.warfare.melee_slashing": 25,
    "sanity.maximum": 20,
}


class Party(MemoryTable):
    def __init__(self):
        super().__init__(GAME)
        self._ids_by_seat = {ANA: self.pc("Vesper", ANA, SKILLS).id, BEN: self.pc("Moth", BEN, SKILLS).id}

    @property
    def vesper(self):
        return self[self._ids_by_seat[ANA]]

    @property
    def moth(self):
        return self[self._ids_by_seat[BEN]]

    def act(self, move, by=ANA, **how):
        """Play a move as that player's character."""
        return self.play(move, by=by, character=self._ids_by_seat[by], **how)

    def check(self, die, skill="climb", *, by=ANA, audience="all", **args):
        return self.act(Check(skill=skill, **args), by, dice=[die], audience=audience)

    def strain(self, roll, die=1, *, by=ANA, **args):
        return self.play(Strain(roll=roll.id, **args), by=by, dice=[die])

    def establish(self, name, **args):
        self.play(Establish(name=name, **args))
        return self.facts[name].id

    def next_scene(self):
        return self.play(StartScene(scene=self.play(PrepareScene(name="Later")).document))

    def is_open(self, roll):
        return self.state.get(OpenCheck, roll.id) is not None

    @property
    def facts(self):
        return {fact.name: fact for _, fact in known_facts(self.state)}

    @property
    def reminders(self):
        return [(self[r.character].name, "truth" if r.botch else "aspect") for r in self.state.all(Reminder)]

    def controls(self, seat=ANA, card=None):
        return [control for offer in self.offers(seat, card) for control in offer.controls]

    def moves(self, seat=ANA, card=None):
        return {control.move for control in self.controls(seat, card)}

    def queued(self, kind, label):
        """The GM's button of that label, on the oldest prompt of that kind."""
        offer = self.state.all(kind)[0].offer(self.view(GM))
        return next(control for control in offer.controls if control.label == label)
