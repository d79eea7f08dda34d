"""Two campaigns that play the same evening with different secrets."""

import re
from dataclasses import replace

from rules.common.vocabulary import COMMON
from rules.core.maps import Map
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.values.audience import Secrecy
from tests.harness.evening import ANA, BEN, GM, Evening, Step
from tests.harness.mapping import FRONT, point, vault

# A step says TEXT or NUMBER where a secret goes, and each campaign puts in its own.
TEXT, NUMBER = "(secret text)", "(secret number)"
MARKER = "zqx"
TRUE_NAME = f"{TEXT} unmasked"
HANDOUT = f"""---
truth: {TEXT}
---
Dear [[{TRUE_NAME}]], come to [[{TEXT}|the usual place]] or [the other](<{TEXT}.md>). %% {TEXT} %%

- `[[{TEXT}|in code]]` <!-- [[{TEXT}]]
{TEXT} -->
- ![[{TEXT}.png]] [[A letter]] [[2d6]]
"""
# Named here, so that a field which is wrongly declared public is planted all the same.
ALWAYS_SECRET = {"pc": ("gm_notes",), "npc": ("gm_notes", "notes"), "scene": ("notes",)}
# What a GM does on purpose to let a secret out.
DISCLOSURES = ("set_hidden", "add_to_scene", "start_scene", "share_note", "show_note")
RESHAPING = ("set_room", "erase_room", "erase_wall", "remove_map", "import_map", "set_map_picture")
SHARING = ("give", "share", "share_by_default")


class Twins:
    def __init__(self, game, seed):
        self.game = game
        self.evenings = self.first, self.second = Evening(game, seed), Evening(game, seed)
        # Documents that players must not know of, and one whose numbers they must not know.
        self.unseen, self.bystander = [], None
        self._planted, self._npc_in_sight, self._has_a_vault = 0, None, False

    def send(self, step, *, other_dice=False):
        """A blind roll always gets other dice in the second campaign."""
        if step.move == "set_field" and isinstance(step.args, dict):
            # The revision of a secret is not the same in both.
            step = replace(
                step, args={name: value for name, value in step.args.items() if name != "revision"}
            )
        first = self.first.send(replace(step, args=_filled(step.args, f"{MARKER} one", 1)))
        other_dice |= any(event.posted.event.kind == "blind_result" for event in first.events)
        luck = f"other {len(self.second.story)}" if other_dice and "dice" not in step.settings else None
        return first, self.second.send(
            replace(step, args=_filled(step.args, f"{MARKER} another", 7)), luck=luck
        )

    def build_a_vault(self):
        """On a new map, whose right half the party never sees. One campaign has a secret door to it."""
        self.send(Step(GM, "remove_map"))
        self.send(Step(GM, "add_map", {"columns": 12, "rows": 5}))
        tokens = self.first.snapshot().state.map.tokens
        places = [{"character": one.id, "to": point(30 + 40 * n, 90)} for n, one in enumerate(tokens)]
        self.send(Step(GM, "move_tokens", {"places": places}))
        furnished = vault(f"{MARKER} one", 7, secret_door=False), vault(f"{MARKER} two", 31, secret_door=True)
        for evening, steps in zip(self.evenings, furnished, strict=True):
            for step in steps:
                assert not evening.send(step).refusal, step
        self._has_a_vault = True

    def plant(self, players):
        def make(move, **args):
            return self.send(Step(GM, move, {"name": TEXT, **args}))[0].made

        scene = make("prepare_scene")
        lurker, waiting = make("create_npc", hidden=True), make("create_npc", scene=scene)
        shelved = make("create_npc", enter=False)
        self.unseen, self._npc_in_sight = [lurker, waiting, shelved, scene], players.ogre
        self.unseen.append(make("add_note", text=TEXT))
        # It has fled, so that its numbers have no rightful effect on the play that players see.
        self.bystander = make("create_npc", name="Bystander", values={"secret": True})
        self.send(Step(GM, "set_status", {"status": "fled"}, self.bystander))

        snapshot = self.first.snapshot()
        view = View.of(self.game, snapshot.state, snapshot.state.seat(GM))
        self.edits = []
        for id in (
            *self.unseen,
            self.bystander,
            players.ana,
            players.ogre,
            snapshot.state.scene.id,
            "options",
        ):
            document = view.state.documents[id]
            self.edits += filter(
                None, (self._edit(document, field) for field in fields_of(view, document).walk())
            )
        self._plant_in_plain_sight()
        if snapshot.state.map:
            self.edits.append(
                Step(GM, "move_token", {"to": {"x": NUMBER, "y": NUMBER}, "gait": "free"}, lurker)
            )
        for step in (*self.edits, *self._private_moves()):
            for outcome in self.send(step, other_dice=True):
                assert not outcome.refusal, f"{step}: {outcome.refusal}"
        self._planted = self.first.snapshot().seq

    def _plant_in_plain_sight(self):
        """In a handout, a shared sheet and a shared table, all of which players read."""

        def gm(move, character=None, **args):
            outcome = self.send(Step(GM, move, args, character))[0]
            assert not outcome.refusal, outcome.refusal
            return outcome

        self._masked = gm("create_npc", name=TRUE_NAME, alias="Hooded stranger").made
        gm("share_by_default", self._masked, access="view")
        gm("set_field", document=self._masked, path="notes", value=HANDOUT)
        self.handout = gm("add_note", name="A letter", text=HANDOUT, folder=TEXT).made
        gm("attach_picture", note=self.handout, name=f"{TEXT}.png", picture="campaign/seal")
        gm("show_note", note=self.handout)
        table = gm(
            "add_roll_table", name="Omens", text=f"[[{TEXT}|A crow]] %% {TEXT} %% for [[{TRUE_NAME}]]"
        ).made
        gm("share_roll_table", roll_table=table)
        gm("roll_on_table", roll_table=table)
        gm("chat", text=f"/as {TRUE_NAME}: I am [[{TRUE_NAME}]], of [[{TEXT}|nowhere]]. Read [[A letter]].")
        gm("set_field", document=self.handout, path="folder", value=f"{TEXT}/deeper")

    def _edit(self, document, field):
        level = Secrecy.KNOWN if document.id == self.bystander else Secrecy.GM
        named = field.path in ALWAYS_SECRET.get(document.kind, ())
        if not field.editable or not (named or document.id in self.unseen or field.secrecy >= level):
            return None
        # A track is left alone, since players see a health bar.
        numeric = field.control in ("number", "counter") and field.name not in ("current", "maximum")
        if field.control in ("text", "long") and field.name != "group":
            value = f"{TEXT} in truth" if field.name == "true_name" else TEXT
        elif numeric and document.id == self.bystander and field.low <= 1 and field.high >= 7:
            value = NUMBER
        else:
            return None
        return Step(GM, "set_field", {"document": document.id, "path": field.path, "value": value})

    def _private_moves(self):
        roll = {"expression": "1d1000000", "label": TEXT}
        return [
            Step(BEN, "say", {"text": TEXT, "to": [GM]}),
            Step(GM, "chat", {"text": f"/w Ben {TEXT} [[1d1000000]]"}),
            Step(BEN, "roll", roll, settings={"audience": "gm"}),
            Step(BEN, "roll", roll, settings={"audience": "blind"}),
            Step(ANA, "roll", {"expression": "1d1000000"}, settings={"audience": "blind"}),
            Step(GM, "roll", roll, self.unseen[0]),
            Step(BEN, "save_roll", {"expression": "1d6", "name": TEXT}),
        ]

    def another_secret(self, random):
        return random.choice(random.choice((self.edits, self._private_moves())))

    def gives_away(self, step):
        """Whether the step rightly shows a secret, or lets one decide something in the open."""
        if step.names(MARKER) or (self._has_a_vault and step.seat == GM and self._opens_the_vault(step)):
            return True
        # Text that someone types is theirs to say, even if it spells a hidden id.
        if any(id in text for text in self._typed(step) for id in self.unseen):
            return True
        if step.seat != GM:
            return step.names(self.bystander)
        if step.move in ("reveal", "reveal_name") or step.names(self.bystander):
            return True
        # A link that spells a true name is veiled for as long as an NPC has that name and an alias.
        if step.names(self._masked) and (step.move == "delete_character" or step.names("true_name")):
            return True
        if step.move in ("undo", "redo", "amend"):
            seq = step.args.get("seq") if isinstance(step.args, dict) else None
            return isinstance(seq, int) and seq <= self._planted
        if step.move in SHARING:
            return any(map(step.names, (*self.unseen, self._npc_in_sight, self._masked)))
        if step.character in self.unseen and self._strikes(step):
            return True
        return step.move in DISCLOSURES and any(map(step.names, self.unseen))

    def _opens_the_vault(self, step):
        args = step.args if isinstance(step.args, dict) else {}
        if step.move == "set_fog":
            return not args.get("fogged") and not args.get("box")
        if step.move in ("set_door", "change_door"):
            walls = (wall for map in self.first.snapshot().state.all(Map) for wall in map.walls)
            return any(step.names(wall.id) for wall in walls if wall.points[0].x >= FRONT)
        return step.move in RESHAPING or (step.move == "set_sight" and args.get("automatic") is not True)

    def _typed(self, step):
        """The arguments that are free text, and not the id of something."""
        move = self.game.moves.get(step.move)
        shapes = move.model_json_schema()["properties"] if move and isinstance(step.args, dict) else {}
        free = (name for name, shape in shapes.items() if "'maxLength': 64" not in str(shape))
        return [repr(step.args[name]) for name in free if name in step.args]

    def _strikes(self, step):
        """A game's own rolls, beyond its plain check, act on others and may reveal the roller."""
        move = self.game.moves.get(step.move)
        return move and move.rolls and move not in (self.game.check, *COMMON.moves)

    def as_if_unknown(self, step):
        """The step with unknown ids in place of those of the unseen, or None if it names none."""
        if not any(map(step.names, self.unseen)):
            return None
        return replace(step, args=self.unknown(step.args), character=self.unknown(step.character))

    def unknown(self, value):
        return _mapped(value, lambda text: re.sub("|".join(self.unseen), "id9999999999", text))


def _filled(args, text, number):
    return _mapped(args, lambda value: number if value == NUMBER else value.replace(TEXT, text))


def _mapped(value, change):
    if isinstance(value, dict):
        return {name: _mapped(part, change) for name, part in value.items()}
    if isinstance(value, list):
        return [_mapped(part, change) for part in value]
    return change(value) if isinstance(value, str) else value
