"""Small games to test with."""

from rules.games.freeform.definition import OwnGame
from rules.games.freeform.editing import ImportGame

ROLL = {
    "name": "The roll",
    "dice": "2d6 + @value",
    "outcomes": [
        {"name": "Miss", "tone": "bad", "text": "The sea takes something.", "high": 6},
        {"name": "Mixed", "low": 7, "high": 9},
        {"name": "Hit", "tone": "good", "low": 10},
    ],
}
FIELDS = [
    {"name": "Grit", "low": -1, "high": 3, "start": 1},
    {"name": "Breath", "kind": "track", "high": 6},
    {"name": "Oil", "kind": "track", "high": 4, "starts_full": False, "on_dashboard": True},
    {"name": "Promise", "kind": "text", "on_dashboard": True},
    {"name": "Owes", "kind": "tick", "on_dashboard": True},
    {"name": "Calling", "kind": "choice", "choices": ["Pilot", "Diver"]},
    {"name": "Gear", "kind": "list", "high": 2, "on_dashboard": True},
    {"name": "Guard", "kind": "formula", "formula": "floor(@Grit * 5 / 2) + @Owes", "on_dashboard": True},
]


def game_file(fields=FIELDS, rolls=(ROLL,), health="Breath", **more):
    sheet = {
        "health": health,
        "sections": [{"name": "All", "roll": rolls[0]["name"] if rolls else None, "fields": fields}],
    }
    head = {"format": "tabletop-game", "version": 1, "name": "Salt"}
    return {**head, "characters": sheet, "npcs": sheet, "rolls": list(rolls), **more}


def define(table, *args, **more):
    table.play(ImportGame(file=game_file(*args, **more)), overrule=["removes_fields"])
    return OwnGame.of(table.state)


def at(field, setting="", layout="pc"):
    """The path of one of `FIELDS` in the game."""
    return f"{layout}.section-1.fields.{field}.{setting}".rstrip(".")
