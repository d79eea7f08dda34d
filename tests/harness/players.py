"""People who do not know the rules: they press what they are offered, and try whatever else there is."""

import json
from dataclasses import replace

from rules.common.vocabulary import COMMON
from rules.core.characters import Character
from rules.core.commands import Order
from rules.core.documents import Scene
from rules.core.prompts import Prompt
from rules.core.view import View
from rules.engine.forms import fields_of, form_for
from rules.ui.controls import Control
from rules.ui.forms import Field
from tabletop.table import log
from tests.harness.arguments import JUNK, Arguments
from tests.harness.buttons import Buttons
from tests.harness.evening import ANA, AWAY, BEN, CAST, GM, Step
from tests.harness.mapping import MapPlay
from tests.harness.tabs import Tab, within


class Players:
    """Seats a party, then chooses each next step. `junk` is the share of steps that are spoiled.

    `mapping` is how tempting the map is, where all else together is about 130.
    """

    def __init__(self, evening, random, *, junk=0.05, mapping=12):
        self.evening, self.game, self.random, self.junk = evening, evening.game, random, junk
        self._follow_on, self._blind, self.mapping = None, [], mapping
        self.ana, self.ben, self.ogre, self.spy = seat_a_party(evening)
        self.tabs = {seat: Tab(evening, seat) for seat in (GM, ANA, BEN)}
        evening.tabs += self.tabs.values()

    def next(self):
        if step := self._follow_on:
            self._follow_on = None
            return step
        self.snapshot = self.evening.snapshot()
        self.arguments = Arguments(self.random, self.snapshot)
        ways = {
            self._answer_a_prompt: 22,
            self._press_for_the_game: 22,
            self._roll: 14,
            self._try_a_move: 20,
            self._press_anything: 6,
            self._press_in_the_page: 8,
            self._aim_and_press: 20,
            self._press_backstage: 3,
            self._press_in_the_log: 7,
            self._edit: 8,
            self._wound_or_heal: 4,
            self._stage: 3,
            self._use_the_map: self.mapping,
            self._look_back: 4,
            self._come_or_go: 1.5,
        }
        while not (step := self.random.choices(list(ways), list(ways.values()))[0]()):
            pass
        return self._spoil(step) if step.move != AWAY and self.random.random() < self.junk else step

    def hear(self, step, outcome):
        """Take up what a refusal offers: do it anyway, undo those too, or roll the next real die."""
        self._blind += [event.seq for event in outcome.events if event.posted.event.kind == "blind_result"]
        detail = outcome.refusal.detail if outcome.refusal else {}
        if detail.get("overrulable"):
            # A move can break several rules, and each is overruled on top of the last.
            codes = [*step.settings.get("overrule", ()), outcome.refusal.code]
            self._follow_on = replace(step, settings=step.settings | {"overrule": codes})
        elif retry := detail.get("retry"):
            mode = {"mode": retry["mode"]} if "mode" in retry else {}
            self._follow_on = replace(step, args=step.args | retry["args"], settings=step.settings | mode)
        elif die := detail.get("die"):
            # One face for the whole handful reaches outcomes that fair dice seldom do.
            faces = [self.random.randint(die["low"], die["high"])] * die["count"]
            self._follow_on = replace(
                step, settings=step.settings | {"dice": [*step.settings["dice"], *faces]}
            )
        elif step.move == "x_card" and outcome.events:
            # Otherwise the rest of the evening would be refused, and check nothing.
            self._follow_on = Step(GM, "resume", {})
        if self._follow_on == step:
            self._follow_on = None

    def play(self, steps):
        for _ in range(steps):
            step = self.next()
            outcome = self.evening.send(step)
            self.hear(step, outcome)
            yield step, outcome

    def filled_in(self, seat, order):
        """Arguments for the order, as someone might fill in its form now. An empty list offers no choice."""
        self.snapshot = self.evening.snapshot()
        self.arguments = Arguments(self.random, self.snapshot)
        fields = (field for _, field in form_for(self._view(seat), order).fields)
        empty = {
            field.name for field in fields if field.control in ("choice", "choices") and not field.choices
        }
        return {name: value for name, value in self._fill(seat, order).items() if name not in empty}

    def _view(self, seat):
        return View.of(self.game, self.snapshot.state, self.snapshot.state.seat(seat))

    def _seat(self):
        return self.random.choice((GM, GM, ANA, BEN))

    def _answer_a_prompt(self):
        view = self._view(seat := self._seat())
        offers = tuple(view.offer(prompt) for prompt in view.state.all(Prompt) if view.may(prompt))
        return self._press(seat, list(within(offers, Control)))

    def _press_for_the_game(self):
        view = self._view(seat := self._seat())
        if view.playable:
            view = view.turned_to({"character": self.random.choice(view.playable).id})
        panels = (self.game.turn(view), *(panel(view) for panel in self.game.panels.values()))
        rows = tuple(self.game.row(view, character) for character in view.playable)
        rows += tuple(self.game.menu(view, one) for one in view.playable if self.game.menu)
        # The turn's own buttons are what carries a fight forward.
        return self._press(
            seat, list(within(panels[0] if self.random.random() < 0.6 else panels + rows, Control))
        )

    def _press_anything(self):
        seat = self._seat()
        return self._press(seat, self.tabs[seat].showing(Control))

    def _press_in_the_page(self):
        commands = Buttons("".join(self.tabs[seat := self._seat()].parts.values())).commands
        weights = [1 / (1 + self.evening.played[move]) for move, _, _ in commands]
        return Step(seat, *self.random.choices(commands, weights)[0]) if commands else None

    def _aim_and_press(self):
        """Turn some of the page's dials, such as a target, and press what that brings up."""
        seat = self._seat()
        view, offered = self._view(seat), self.tabs[seat].dials()
        turned = view.turned_to({name: self.random.choice(values) for name, values in offered.items()})
        before, after = (
            list(within(tuple(panel(seen) for panel in self.game.panels.values()), Control))
            for seen in (view, turned)
        )
        return self._press(seat, [control for control in after if control not in before])

    def _press_backstage(self):
        scene = self.random.choice(self.snapshot.state.all(Scene)).id
        tab = Tab(self.evening, GM, *self.random.choice((("dashboard",), ("scene", scene))))
        return self._press(GM, tab.showing(Control))

    def _press_in_the_log(self):
        seat = self._seat()
        return self._press(seat, self.tabs[seat].tools)

    def _press(self, seat, controls):
        if not controls:
            return None
        # Moves that have seldom gone through are the more tempting.
        weights = [(4 if c.style == "primary" else 1) / (1 + self.evening.played[c.move]) for c in controls]
        (control,) = self.random.choices(controls, weights)
        args = json.loads(control.args)
        if control.form:
            args = self._fill(
                seat, Order(move=control.move, args=args, character=control.character), control.ask
            )
        return Step(seat, control.move, args, control.character, self._settings(control.move))

    def _fill(self, seat, order, ask=""):
        seq = order.args.get("seq") if seat == GM else None
        recalled = log.recall(self.game, self.evening.id, seq, ()).recalled
        form = form_for(self._view(seat), order, ask=ask, recalled=recalled)
        args = json.loads(form.args)
        for into, field in form.fields:
            kept = field.value not in (None, "") and self.random.random() < 0.5
            value = field.value if kept else self.arguments.for_field(field)
            (args.setdefault(into, {}) if into else args)[field.path] = value
        return args

    def _settings(self, move):
        settings = {}
        if self.game.moves[move].rolls and self.random.random() < 0.3:
            settings["audience"] = self.random.choice(("gm", "blind"))
        elif self.random.random() < 0.1:
            settings["mode"] = self.random.choice(("gm", "blind"))
        if self.random.random() < (0.25 if self.game.moves[move].rolls else 0.03):
            settings["dice"] = []
        return settings

    def _character(self, seat):
        view = self._view(seat)
        characters = view.playable if self.random.random() < 0.9 else self.snapshot.state.all(Character)
        return self.random.choice(characters).id if characters and self.random.random() < 0.85 else None

    def _roll(self):
        seat = self._seat()
        own = [move for move in self.game.moves.values() if move.rolls and move not in COMMON.moves]
        move = self.random.choice([self.game.check, *own])
        character = self._character(seat)
        if seat == GM and self.random.random() < 0.3:
            return Step(GM, "request_roll", self._fill(GM, Order(move="request_roll")))
        args = self._fill(seat, Order(move=move.slug, character=character))
        return Step(seat, move.slug, self.arguments.of(move) | args, character, self._settings(move.slug))

    def _try_a_move(self):
        """Moves that have seldom gone through get the most tries."""
        slugs = list(self.game.moves)
        (slug,) = self.random.choices(slugs, [1 / (1 + self.evening.played[slug]) ** 2 for slug in slugs])
        move = self.game.moves[slug]
        able = [seat for seat, (_, role) in CAST.items() if role in move.by or self.random.random() < 0.1]
        seat = self.random.choice(able)
        return Step(seat, slug, self.arguments.of(move), self._character(seat), self._settings(slug))

    def _edit(self):
        view = self._view(seat := self._seat())
        documents = [document for _, document in sorted(view.state.documents.items()) if view.may(document)]
        if not documents:
            return None
        fields = fields_of(view, self.random.choice(documents)).walk()
        return self._change(seat, [f for f in fields if f.editable and f.control not in ("group", "track")])

    def _change(self, seat, fields: list[Field]):
        if not fields:
            return None
        (field,) = self.random.choices(fields, [1 / (1 + field.path.count(".")) ** 2 for field in fields])
        where = {"document": field.document, "path": field.path}
        if field.control == "list":
            return Step(seat, "add_item", self._fill(seat, Order(move="add_item", args=where)))
        if field.control == "item":
            return Step(seat, "remove_item", where)
        if field.control == "counter" or field.name == "current":
            return Step(seat, "adjust", where | {"amount": self.random.choice((-99, -3, -1, 1, 2, 99))})
        return Step(
            seat, "set_field", where | {"value": self.arguments.for_field(field), "revision": field.revision}
        )

    def _wound_or_heal(self):
        view = self._view(GM)
        fields = (field for c in view.state.all(Character) for field in fields_of(view, c).walk())
        return self._change(GM, [f for f in fields if f.control == "counter" or f.name == "current"])

    def _stage(self):
        waiting = [scene.id for scene in self.snapshot.state.all(Scene) if not scene.playing]
        if not waiting:
            return Step(GM, "prepare_scene", {"name": "Crypt"})
        move = self.random.choice(
            ("start_scene", "add_to_scene", "add_to_scene", "create_npc", "delete_scene")
        )
        args = self.arguments.of(self.game.moves[move]) | {"scene": self.random.choice(waiting)}
        return Step(GM, move, args, self._character(GM) if move == "add_to_scene" else None)

    def _use_the_map(self):
        if (map := self.snapshot.state.map) is None:
            return None
        seat = self._seat()
        return MapPlay(self.random, map, self.game.ground, seat, self._character(seat)).step()

    def _look_back(self):
        """Older commands have later ones in their way, which the newest never has."""
        if self._blind and self.random.random() < 0.5:
            return Step(GM, "reveal", {"seq": self._blind.pop()})
        standing = [summary.seq for summary in self.snapshot.recent[-12:] if not summary.undone]
        return Step(GM, "undo", {"seq": self.random.choice(standing)}) if standing else None

    def _come_or_go(self):
        away = not self.snapshot.state.seat(BEN).away
        return Step(BEN, AWAY, {"away": away, "lent_to": self.random.choice(("", ANA, GM))})

    def _spoil(self, step):
        match self.random.randrange(8):
            case 0:
                return replace(step, seat=self.random.choice(list(CAST)))
            case 1:
                return replace(
                    step, character=self.random.choice((self.arguments.id(), self.random.choice(JUNK)))
                )
            case 2:
                name = self.random.choice(("audience", "dice", "overrule", "move", "other"))
                value = self.random.choice((*JUNK, *["gm", "blind", [1], [0, 99], ["forbidden"]] * 8))
                return replace(step, settings=step.settings | {name: value})
        everything = self.arguments.of(self.game.moves[step.move]) | step.args
        return replace(step, args=self.arguments.spoiled(everything))


def seat_a_party(evening):
    """A character for each player, an NPC in plain sight and a hidden one. Returns their ids."""
    # Most evenings open on the sample's last scene, which is prepared for a fight.
    if evening.seed % 4:
        climax = evening.snapshot().state.all(Scene)[-1]
        evening.send(Step(GM, "start_scene", {"scene": climax.id}))
    steps = (
        Step(ANA, "create_character", {"name": "Ash"}),
        Step(BEN, "create_character", {"name": "Birch"}),
        Step(GM, "create_npc", {"name": "Ogre"}),
        Step(GM, "create_npc", {"name": "Spy", "hidden": True}),
    )
    party = [evening.send(step).made for step in steps]
    # Small, so that some tokens are within reach of each other and some are not.
    if evening.seed % 3:
        evening.send(Step(GM, "add_map", {"columns": 6, "rows": 5}))
    evening.send(Step(ANA, "add_note", {"name": "Party notebook", "notebook": True}))
    evening.send(
        Step(
            GM, "set_field", {"document": "options", "path": "approval_first", "value": evening.seed % 2 == 1}
        )
    )
    return party
