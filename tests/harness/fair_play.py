"""Properties of what the screens promise, and of rules holding by every way in."""

import json
import re
from collections import Counter
from random import Random

from rules.common.safety import Safety
from rules.common.vocabulary import COMMON
from rules.core.commands import Order
from rules.core.prompts import Prompt
from rules.ui.controls import Control
from tabletop.screens.shared.log import entries
from tests.harness.buttons import Buttons
from tests.harness.evening import ANA, BEN, CAST, GM, Evening, Step
from tests.harness.players import Players, seat_a_party
from tests.harness.tabs import Tab, within

PRESSED_EACH_STEP = 10
# These explain what stands in their way, which depends on all that has happened since.
LOOKING_BACK = ("undo", "redo", "amend", "reveal", "revert")


def buttons_are_accepted(game, seed, steps):
    """Whatever one tap sends goes through, or for a GM can be overruled."""
    evening, random = Evening(game, seed), Random(seed)
    with evening.told_on_failure():
        players, pressed = Players(evening, random, junk=0), Counter()
        for _, outcome in players.play(steps):
            if not outcome.updates or _paused(evening):
                continue
            seat = random.choice((GM, ANA, ANA, BEN))
            offered = _offered(evening, players.tabs[seat], random) + _on_new_cards(evening, seat, outcome)
            random.shuffle(offered)
            # Moves that have seldom been tried come first.
            for step in sorted(offered, key=lambda step: pressed[step.move])[:PRESSED_EACH_STEP]:
                pressed[step.move] += 1
                refusal = evening.refusal_of(step)
                assert not refusal or _is_fair(step, refusal), f"Offered, then refused. {step}: {refusal}"
        assert pressed.total() > steps
    return evening


def _paused(evening):
    return Safety.of(evening.snapshot().state).paused


def _is_fair(step, refusal):
    if step.move == "roll_again":
        # A card does not change when the table does, so a rule of the game may refuse it.
        return "overrulable" in refusal.detail or refusal.code == "table_empty"
    return refusal.detail.get("overrulable") or step.move in LOOKING_BACK


def _offered(evening, tab, random):
    """The buttons of the table page, as it is and with its dials turned, and of one sheet."""
    view = tab.feed.view
    dials = {name: random.choice(values) for name, values in tab.dials().items()}
    tabs = [tab]
    if view.playable:
        character = random.choice(view.playable).id
        tabs.append(Tab(evening, tab.seat, dials=dials | {"character": character}))
        tabs.append(Tab(evening, tab.seat, "sheet", character))
    if tab.seat == GM:
        tabs.append(Tab(evening, GM, "dashboard", dials=dials))
    return [step for each in tabs for step in _one_tap(each)]


def _one_tap(tab):
    commands = Buttons("".join(tab.parts.values()), forms=False).commands
    return [Step(tab.seat, *command) for command in commands]


def _on_new_cards(evening, seat, outcome):
    update = outcome.updates[-1]
    new = {key: card for key, card in update.cards.items() if card[0].seq > update.after}
    controls = within(tuple(entries(new, update.snapshot.state.seat(seat), {})), Control)
    return [Step(seat, c.move, json.loads(c.args), c.character) for c in controls if not c.form]


def your_turn_is_true(game, seed, steps):
    """A seat that is told so can make one of the game's own moves, beyond a plain check."""
    evening, random = Evening(game, seed), Random(seed)
    plain = {move.slug for move in (*COMMON.moves, game.check)}
    with evening.told_on_failure():
        players = Players(evening, random, junk=0)
        for _, outcome in players.play(steps):
            if not outcome.updates or _paused(evening):
                continue
            for seat in (ANA, BEN):
                view = players.tabs[seat].feed.view
                turn = game.turn(view)
                if not turn.yours:
                    continue
                whose = {"character": turn.who.character} if turn.who else {}
                own = (step for step in _within_two_taps(evening, seat, whose) if step.move not in plain)
                assert any(not evening.refusal_of(step) for step in own), (
                    f"{CAST[seat][0]} is told “Your turn”, and can do nothing"
                )
    return evening


def _within_two_taps(evening, seat, dials):
    """In some games the first tap only turns a dial, as when a skill is picked."""
    tab = Tab(evening, seat, dials=dials)
    yield from _one_tap(tab)
    for name, values in tab.dials().items():
        for value in values:
            yield from _one_tap(Tab(evening, seat, dials=dials | {name: value}))


def everyone_acts_once(game, seed, steps):
    """Edits the order between turns. Returns how many whole rounds it checked."""
    evening, random = Evening(game, seed), Random(seed)
    with evening.told_on_failure():
        seat_a_party(evening)
        assert not evening.send(Step(GM, "begin_turns")).refusal
        scene = evening.snapshot().state.scene
        throughout, turns, rounds = set(scene.ids), Counter(), 0
        for _ in range(steps):
            step, before = _an_edit_or_a_turn(game, scene, random), scene
            evening.send(step)
            scene = evening.snapshot().state.scene
            throughout &= set(scene.ids)
            if step.move == "end_turn":
                turns[before.active] += 1
            if scene.round != before.round:
                assert {id: turns[id] for id in throughout} == dict.fromkeys(throughout, 1)
                assert max(turns.values(), default=1) == 1, "Someone had two turns in a round"
                throughout, turns, rounds = set(scene.ids), Counter(), rounds + 1
    return rounds


def _an_edit_or_a_turn(game, scene, random):
    if random.random() < 0.4:
        return Step(GM, "end_turn")
    edits = [
        ("reorder", {"direction": "earlier"}),
        ("reorder", {"direction": "later"}),
        ("set_initiative", {"initiative": random.randint(0, 25)}),
        ("roll_initiative", {}),
        ("set_hidden", {"hidden": random.random() < 0.5}),
        ("hold_turn", {"held": random.random() < 0.5, "next": random.random() < 0.5}),
    ]
    if scene.sitting_out and random.random() < 0.3:
        return Step(GM, "sit_out", {"out": False}, random.choice(scene.sitting_out).id)
    if random.random() < 0.1 and len(scene.ids) > 3:
        return Step(GM, "sit_out", {}, random.choice(scene.ids))
    if random.random() < 0.03:
        return Step(GM, "create_npc", {"name": "Latecomer"})
    move, args = random.choice([edit for edit in edits if edit[0] in game.moves])
    return Step(GM, move, args, random.choice(scene.ids))


def ways_of_rolling_agree(game, seed, steps):
    """The game's usual roll leaves one state, whether made freely, asked for, repeated or revealed."""
    evening, random = Evening(game, seed), Random(seed)
    with evening.told_on_failure():
        players, compared = Players(evening, random, junk=0), 0
        for number, _ in enumerate(players.play(steps)):
            if (number % 2 or not compared) and not _paused(evening):
                args = players.filled_in(ANA, Order(move=game.check.slug, character=players.ana))
                # Any argument that is left out is for the stored state to supply.
                args = {name: value for name, value in args.items() if random.random() < 0.7}
                roll = Step(ANA, game.check.slug, {**game.check.when_asked, **args}, players.ana)
                with evening.trial():
                    # With it on, every roll that has a claim would wait, and none could be compared.
                    off = {"document": "options", "path": "approval_first", "value": False}
                    _accepted(evening, Step(GM, "set_field", off))
                    compared += _compare_ways(evening, roll, luck=f"way {number}")
        assert compared, "Every roll was refused, so nothing was compared"
    return evening


def _compare_ways(evening, roll, luck):
    before = evening.stored()
    with evening.trial():
        if evening.send(roll, luck=luck).refusal:
            return False
        expected = _left(evening, before)
        # Any other way has the GM's word already.
        if any(prompt.kind == "approval" for prompt in evening.snapshot().state.all(Prompt)):
            return False
    for way in (_asked_for, _repeated, _revealed):
        with evening.trial():
            if way(evening, roll, luck):
                assert _left(evening, before) == expected, f"{roll} leaves another state when {way.__name__}"
    return True


def _accepted(evening, step, luck=None):
    outcome = evening.send(step, luck=luck)
    assert not outcome.refusal, f"{step}: {outcome.refusal}"
    return outcome.reply


def _asked_for(evening, roll, luck):
    # A player's words may happen to be a true name, of which only a GM is warned.
    asking = {"characters": [roll.character], "args": roll.args}
    _accepted(evening, Step(GM, "request_roll", asking, None, {"overrule": ["true_name"]}))
    request = max(p.id for p in evening.snapshot().state.all(Prompt) if p.kind == "roll_request")
    return _accepted(evening, Step(roll.seat, "answer_request", {"prompt": request}), luck)


def _repeated(evening, roll, luck):
    first = _accepted(evening, roll, luck)[0]["seq"]
    _accepted(evening, Step(GM, "undo", {"seq": first}))
    refusal = evening.send(Step(roll.seat, "roll_again", {"seq": first}), luck=luck).refusal
    assert not refusal or refusal.code == "not_repeatable", refusal
    return not refusal


def _revealed(evening, roll, luck):
    blind = Step(roll.seat, roll.move, roll.args, roll.character, {"audience": "blind"})
    seq = _accepted(evening, blind, luck)[0]["seq"]
    return _accepted(evening, Step(GM, "reveal", {"seq": seq}, None, {"overrule": ["true_name"]}))


def _left(evening, before):
    """The stored documents, less reminders, with new ids numbered in order."""
    state = evening.snapshot().state
    reminders = {id for id in state.documents if isinstance(state.documents[id], Prompt)}
    reminders = {id for id in reminders if state.documents[id].fleeting}
    kept = {
        id: {name: value for name, value in data.items() if name != "gathered_in"}
        for id, data in sorted(evening.stored().items())
        if id not in reminders
    }
    text, old = json.dumps(kept, sort_keys=True), set(re.findall(r"id\d{10}", json.dumps(before)))
    for number, id in enumerate(sorted(set(re.findall(r"id\d{10}", text)) - old)):
        text = text.replace(id, f"new {number}")
    # Astro Inferno stores the number of a check's event, which a request or an undo before it moves on.
    text = re.sub(r'"latest": [1-9]\d*', '"latest": "an event"', text)
    return json.loads(text)


def refused_buttons(evening, seat, character):
    """Of all that the seat is offered now, at the table and on that character's sheet."""
    offered = [*_one_tap(Tab(evening, seat)), *_one_tap(Tab(evening, seat, "sheet", character))]
    refusals = ((step, evening.refusal_of(step)) for step in offered)
    return [f"{step}: {refusal}" for step, refusal in refusals if refusal and not _is_fair(step, refusal)]
