"""The four properties that every game must have. Each check plays one evening from a seed."""

import json
from random import Random

from tests.harness.evening import ANA, AWAY, GM, SPECTATOR, Evening, Step
from tests.harness.players import Players, seat_a_party
from tests.harness.reading import everything_read
from tests.harness.secrets import MARKER, Twins
from tests.harness.tabs import Program, SharedScreen, Tab, form_of, open_everything


def a_live_map_equals_a_reload(game, seed, steps):
    return live_equals_reload(game, seed - seed % 3 + 1, steps, mapping=200)


def live_equals_reload(game, seed, steps, mapping=12):
    evening, random = Evening(game, seed), Random(seed)
    with evening.told_on_failure():
        players = Players(evening, random, mapping=mapping)
        for seat in (GM, ANA, SPECTATOR):
            open_everything(evening, seat, [players.ana if seat == ANA else players.spy])
        evening.tabs.append(Tab(evening, GM, dials={"character": players.ogre}))
        evening.tabs.append(Tab(evening, ANA, dials={"target": players.ogre}))
        # These hear no pushes, and catch up now and then as a phone does when it wakes.
        sleepers = [Tab(evening, seat) for seat in (GM, ANA)]
        for _, outcome in players.play(steps):
            if outcome.updates:
                random.choice(list(players.tabs.values())).must_equal_a_reload()
                random.choice(evening.tabs).must_equal_a_reload()
            if random.random() < 0.1:
                (sleeper := random.choice(sleepers)).reconnect()
                sleeper.must_equal_a_reload()
        for tab in evening.tabs:
            tab.must_equal_a_reload()
    return evening


def nothing_leaks_through_walls(game, seed, steps):
    return nothing_leaks(game, seed, steps, with_a_vault=True)


def nothing_leaks(game, seed, steps, *, with_a_vault=False):
    twins, random = Twins(game, seed), Random(seed)
    with twins.first.told_on_failure():
        players = Players(twins.first, random, mapping=130 if with_a_vault else 12)
        seat_a_party(twins.second)
        if with_a_vault:
            twins.build_a_vault()
        twins.plant(players)
        sheets = (players.ana, twins.bystander, twins.unseen[0])
        watched = [
            [*open_everything(evening, ANA, sheets), *open_everything(evening, SPECTATOR, ())]
            for evening in twins.evenings
        ]
        for tabs, evening in zip(watched, twins.evenings, strict=True):
            aiming = [Tab(evening, ANA, dials={"target": id}) for id in (players.ogre, twins.unseen[0])]
            others = [*aiming, SharedScreen(evening)]
            tabs += others
            evening.tabs += others
        programs = [Program(evening, ANA) for evening in twins.evenings]

        def must_be_alike(what, *received):
            first, second = (
                json.dumps(value).replace(evening.id, "campaign")
                for value, evening in zip(received, twins.evenings, strict=True)
            )
            for secret in (MARKER, *(twins.unseen if what != "A reply" else ())):
                assert secret not in first.lower(), f"{what} gives away a secret: {_around(first, secret)}"
            assert first == second, f"{what} depends on a secret"

        def compare_tabs():
            for first, second in zip(*watched, strict=True):
                must_be_alike("A frame", first.frames, second.frames)
                first.frames, second.frames = [], []
            must_be_alike("The state", *(program.state() for program in programs))

        def compare_reading():
            # Each would find a secret in the first campaign only.
            searches = ("x one", "unmasked", "hooded", "")
            must_be_alike("A note", *(everything_read(evening, ANA, searches) for evening in twins.evenings))

        assert MARKER in json.dumps(players.tabs[GM].frames), "The GM should see what was planted"
        compare_reading()
        compare_tabs()
        for _ in range(steps):
            planting = random.random() < 0.1
            step = twins.another_secret(random) if planting else players.next()
            if not planting and twins.gives_away(step):
                continue
            outcomes = twins.send(step, other_dice=planting)
            players.hear(step, outcomes[0])
            if step.seat in (ANA, SPECTATOR):
                must_be_alike("A reply", *(outcome.reply for outcome in outcomes))
                must_be_alike("A reply", *(form_of(evening, step) for evening in twins.evenings))
            if planting:
                stirred = [tab.frames for tab in watched[0] if tab.seat == SPECTATOR and tab.frames]
                assert not stirred, "A secret move sends a frame to a spectator"
            if step.seat != GM and outcomes[0].refusal and (guess := twins.as_if_unknown(step)):
                unknown, hidden = twins.send(guess)[0].reply, twins.unknown(outcomes[0].reply)
                assert unknown == hidden, "A hidden id is refused unlike an unknown one"
            compare_tabs()
        compare_reading()
        for seat in (ANA, SPECTATOR):
            must_be_alike("A fresh page", *(Tab(evening, seat).frames for evening in twins.evenings))
    return twins.first


def _around(text, secret):
    place = text.lower().index(secret)
    return text[max(0, place - 200) : place + 100]


def nothing_crashes(game, seed, steps):
    evening = Evening(game, seed)
    with evening.told_on_failure():
        players = Players(evening, Random(seed), junk=0.45)
        open_everything(evening, SPECTATOR, ())
        evening.tabs.append(Tab(evening, GM, "sheet", players.ana))

        def everything():
            return evening.stored(), evening.log_marks(), evening.snapshot().state

        before = everything()
        for step, outcome in players.play(steps):
            json.dumps(outcome.reply, allow_nan=False)
            after = everything()
            if outcome.refusal:
                assert outcome.refusal.code
                assert form_of(evening, step)
                assert outcome.refusal.message
                assert (after, outcome.updates) == (before, ()), "A refusal changed something"
            elif step.move != AWAY:
                assert outcome.events, "A command gave neither events nor a refusal"
            before = after
    return evening


def undo_restores_a_map(game, seed, steps):
    return undo_restores(game, seed - seed % 3 + 1, steps, mapping=200)


def undo_restores(game, seed, steps, mapping=12):
    """Plays a few steps, takes them all back newest first, then plays on."""
    evening, random = Evening(game, seed), Random(seed)
    with evening.told_on_failure():
        players = Players(evening, random, mapping=mapping)
        standing, before = [], evening.stored()
        for step, outcome in players.play(steps):
            after = evening.stored()
            commands = {event.command: event.undoable for event in outcome.events}
            if commands and all(commands.values()):
                standing.append((step, list(commands), before))
            elif after != before or (commands and step.move in ("undo", "redo", "amend", "reveal", AWAY)):
                standing.clear()
            if standing and random.random() < 0.25:
                _unwind(evening, standing)
                after = evening.stored()
            before = after
    return evening


def _unwind(evening, standing):
    for step, commands, before in reversed(standing):
        for seq in reversed(commands):
            done = evening.stored()
            undo = evening.send(Step(GM, "undo", {"seq": seq}))
            assert not undo.refusal, f"The latest command cannot be undone. {step}: {undo.refusal.message}"
            with evening.trial():
                assert not evening.send(Step(GM, "redo", {"seq": undo.events[0].seq})).refusal, step
                assert evening.stored() == done, f"Redo did not restore the state after {step}"
        assert evening.stored() == before, f"Undo did not restore the state before {step}"
    # Played again, the steps lead on to deeper states. Those that name what was undone are refused.
    for step, _, _ in standing:
        evening.send(step)
    standing.clear()
