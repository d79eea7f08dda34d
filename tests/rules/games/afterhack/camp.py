"""Two survivors and a raider, with three, two and one actions."""

from rules.common.editing import AddItem
from rules.common.sheets.creating import SetHidden
from rules.games.afterhack.countdown import CountDown, NextRound
from rules.games.afterhack.game import GAME
from tests.rules.table import ANA, BEN, GM, MemoryTable


class Camp(MemoryTable):
    def __init__(self, **how):
        super().__init__(GAME, **how)
        self.edit("options", "initiative", "1d20")
        self.wren = self.pc("Wren", ANA, {"attributes.deftness": 5, "attributes.strength": 4}).id
        self.moss = self.pc("Moss", BEN).id
        self.raider = self.npc("Raider", {"attributes.deftness": 2, "armour": 1}).id
        self.add(self.wren, "skills", name="Auto Mechanic", value=14, attribute="strength")
        self.add(self.wren, "skills", name="Rifle", value=9, attribute="deftness")
        self.add(self.wren, "skills", name="Knife", value=15, attribute="strength")
        self.add(self.moss, "skills", name="Auto Mechanic", value=10)
        self.rifle = self.add(self.wren, "weapons", name="Rifle", dice="2d6")
        self.knife = self.add(self.wren, "weapons", name="Knife", bonus=2)

    def add(self, character, path, **values):
        self.play(AddItem(document=character, path=path, values=values))
        return getattr(self[character], path)[-1].id

    def act(self, move, *dice, **how):
        """Play a move as Wren."""
        return self.play(move, by=ANA, character=self.wren, dice=list(dice), **how)

    def answer(self, seat, *dice):
        """Press the first button that the seat is offered."""
        return self.tap(self.offers(seat)[0].controls[0], by=seat, dice=list(dice))

    def hide(self, npc, *, hidden=True):
        self.play(SetHidden(hidden=hidden), character=npc)

    def begin(self, *initiatives):
        return self.play(NextRound(), dice=list(initiatives))

    def up(self, seat=GM):
        now = self.view(seat).state.scene.now
        return now and (now.count, self[now.character].name)

    def count_down(self):
        """The rest of the round, action by action."""
        order = []
        while self.scene.now:
            order.append(self.up())
            self.play(CountDown())
        return order

    def hit_points(self, character):
        return self[character].hit_points.current
