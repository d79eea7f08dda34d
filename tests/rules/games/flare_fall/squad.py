"""Rook, Wren and a robot, who take their turns in that order."""

from copy import copy

from rules.games.flare_fall.game import GAME
from tests.rules.table import ANA, BEN, GM, MemoryTable

SHOTGUN = {"id": "gun", "name": "Shotgun", "damage": "2d4", "ap": 5}
ROBOT = {
    "hp.maximum": 6,
    "hp.current": 6,
    "threshold": 10,
    "electronic": True,
    "hack_dc": 11,
}
SHOTS = [{"id": "optic", "name": "Optics", "dc": 9, "effect": "Blinded", "condition": "dazed"}]
HACKS = [
    {"id": "stall", "name": "Stall", "tier": 1, "effect": "It locks up", "condition": "stunned"},
    {"id": "turn", "name": "Turncoat", "tier": 2, "effect": "It changes sides"},
]


class Squad(MemoryTable):
    def __init__(self):
        super().__init__(GAME)
        self.ids = {"rook": self.pc("Rook", ANA).id, "wren": self.pc("Wren", BEN).id}
        self.ids["robot"] = self.npc("Robot", ROBOT).id
        self.set("rook", vigor=3, speed=2, technique=4, presence=1, weapons=[SHOTGUN])
        self.set("wren", vigor=2, speed=1, technique=0, presence=5, weapons=[SHOTGUN])
        self.set("robot", vigor=3, presence=1, luck=2, weapons=[SHOTGUN], called_shots=SHOTS, hacks=HACKS)

    rook = property(lambda self: self[self.ids["rook"]])
    wren = property(lambda self: self[self.ids["wren"]])
    robot = property(lambda self: self[self.ids["robot"]])

    def twin(self):
        """A copy to play on separately."""
        other = copy(self)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        return other

    def set(self, who, **values):
        """Arrange a sheet directly, and let what follows from it follow."""
        sheet = self[self.ids[who]]
        data = sheet.model_dump()
        for name, value in values.items():
            (data["attributes"] if name in data["attributes"] else data)[name] = value
        self.state = self.state.having([type(sheet).model_validate(data)])
        self.reseat(*self.state.seats)

    def arm(self, who, **properties):
        self.set(who, weapons=[SHOTGUN | properties])

    def act(self, who, move, *dice, by=None, audience="all", overrule=(), **args):
        """A character makes a move, sent by their player, with exactly these dice."""
        args = {key: self.ids[value] if key in ("target", "ally") else value for key, value in args.items()}
        seat = by or (GM if overrule else {"rook": ANA, "wren": BEN}.get(who, GM))
        how = {"by": seat, "dice": list(dice), "audience": audience, "overrule": overrule}
        return self.send(move, args, character=self.ids[who], **how)

    def shoot(self, who, target, *dice, **args):
        return self.act(who, "attack", *dice, target=target, weapon="gun", **args)

    def tag(self, who, **args):
        return self.act(who, "give_tag", by=GM, **args)

    def tags(self, who):
        return [tag.name for tag in self[self.ids[who]].tags]

    def turn_of(self, who):
        """End turns until that character's next one."""
        self.send("end_turn")
        while self.scene.active != self.ids[who]:
            self.send("end_turn")

    def press(self, seat, label, *dice):
        return self.tap(self.buttons(seat)[label], by=seat, dice=list(dice))

    def palette(self, seat=ANA, **dials):
        """The choices by their labels. `target` and `character` are named as in `act`."""
        board = self.panel("palette", seat, **{name: self.ids[who] for name, who in dials.items()})
        return {choice.control.label: choice for group in board.groups for choice in group.choices}

    def leave(self, who):
        self.act(who, "set_status", by=GM, status="fled")

    def dismiss(self, kind, *dice):
        """The GM closes the only prompt of that kind."""
        (prompt,) = (one for one in self.state.documents.values() if one.kind == kind)
        return self.send("dismiss", {"prompt": prompt.id}, dice=list(dice))

    def preview(self, who, move, seat=ANA, **args):
        order = GAME.moves[move](**args).order(character=self.ids[who])
        preview = self.view(seat).preview(order)
        return preview.hint, {line.label: line.text for line in preview.working}
