"""Just enough of one game to have a roll that stays open."""

from tests.rules.table import ANA

FAILS, SUCCEEDS = [1, 1, 2, 2, 3, 3, 4], [6, 6, 1, 1, 2, 2, 3]
EVEN = {"skill_total": 2, "difficulty": 2}


def fate_roll(table, character, dice, by=ANA, **how):
    return table.send("fate_roll", EVEN, by=by, character=character, dice=dice, **how)


def offered(table, seat):
    return [offer.title for offer in table.offers(seat)]


def control(table, seat, label):
    return next(c for offer in table.offers(seat) for c in offer.controls if c.label.startswith(label))
