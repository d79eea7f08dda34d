"""Games that nobody wrote, and a watch on the cards."""

import json
from random import Random

from rules.common.cards.records import DECK, Hand, every_card
from rules.games.freeform.definition import KINDS, TURNS
from rules.games.freeform.editing import STARTERS, starter
from rules.games.freeform.game_file import SETTINGS
from tests.harness.arguments import WORDS
from tests.harness.evening import ANA, BEN, GM, SPECTATOR, Evening, Step
from tests.harness.tabs import SharedScreen, open_everything

_NAMES = ("Grit", "Wits", "Æther 🎲", "Old <b> lore", "Luck", "Nerve", "Pack", "Oath", "Scars")
_DICE = ("2d6 + @value", "(max(@value, 0))d6>=5", "d20 + @value - @difficulty", "4dF", "2d6!", "d100")
_ENDS = ("", "", "3", "7", "10", "@value", "@difficulty + 1", "floor(@value / 2)")


def _field(random, name, numbers):
    kind = random.choice([*KINDS, "number", "number", "track"])
    low = random.randint(-3, 1)
    settings = {"low": low, "high": random.randint(3, 9), "choices": ["Pilot", "Diver"]}
    settings["formula"] = " + ".join(["6 / (2 - 1)", *(f"@{{{other}}}" for other in numbers[-2:])])
    numbers += [name] * (kind in ("number", "track", "tick", "formula"))
    own = {key: value for key, value in settings.items() if key in SETTINGS[kind]}
    return {"name": name, "kind": kind, **own, "on_dashboard": random.random() < 0.4}


def _sheet(random, rolls):
    numbers = []
    fields = [_field(random, name, numbers) for name in random.sample(_NAMES, random.randint(2, len(_NAMES)))]
    cut, health = random.randint(1, len(fields)), [one["name"] for one in fields if one["kind"] == "track"]
    parts = {"First": fields[:cut], random.choice(WORDS): fields[cut:]}
    sections = [
        {"name": name, "roll": random.choice(rolls)["name"], "fields": some} for name, some in parts.items()
    ]
    return {"health": random.choice([None, *health, *health]), "sections": sections}


def _outcome(random, number):
    ends = {"low": random.choice(_ENDS), "high": random.choice(_ENDS)}
    reads = random.choice(("total", "total", "highest", "faces"))
    return {
        "name": f"Outcome {number}",
        "tone": random.choice(("bad", "mixed", "good")),
        "reads": reads,
        **ends,
    }


def generated(random):
    """A game file: now and then a starter's."""
    if random.random() < 0.25:
        return starter(random.choice(list(STARTERS)))
    rolls = [
        {
            "name": f"Roll {number}",
            "dice": random.choice(_DICE),
            "advantage": random.choice(("", "2d20kh1")),
            "modifier_adds_to": random.choice(("total", "value")),
            "outcomes": [_outcome(random, each) for each in range(random.randint(0, 4))],
        }
        for number in range(random.randint(1, 3))
    ]
    sheets = {"characters": _sheet(random, rolls), "npcs": _sheet(random, rolls)}
    deck = random.choice(("52", "54", "own"))
    own = [{"name": word, "copies": 4} for word in WORDS if deck == "own"]
    cards = {"deck": deck, "hand_size": 2, "own": own}
    head = {"format": "tabletop-game", "version": 1, "name": random.choice(WORDS)}
    return {**head, **sheets, "rolls": rolls, "turns": random.choice(list(TURNS)), "cards": cards}


def define_a_game(evening):
    """The same one for evenings with one seed."""
    steps = [Step(GM, "import_game", {"file": generated(Random(evening.seed))})]
    steps += [Step(GM, "use_cards")] * ("cards" not in steps[0].args["file"]) + [Step(GM, "deal_cards")]
    for step in steps:
        refusal = evening.send(step).refusal
        assert not refusal, f"{step}: {refusal}"


def cards_keep_their_places(game, seed, steps):
    """Each is in exactly one place, and nobody is sent one that they have never had or seen face up."""
    evening, random = Evening(game, seed), Random(seed)
    with evening.told_on_failure():
        evening.send(Step(GM, "add_note", {"name": "Rules", "notebook": True}))
        evening.send(Step(GM, "use_cards", {"cards": "54"}))
        cards = every_card(evening.snapshot().state)
        watched = {seat: open_everything(evening, seat, ()) for seat in (ANA, SPECTATOR)}
        watched[SPECTATOR].append(screen := SharedScreen(evening))
        evening.tabs.append(screen)
        seen = {seat: set() for seat in watched}
        for _ in range(steps):
            step = _a_card_move(evening, random, cards)
            reply, state = evening.send(step).reply, evening.snapshot().state
            deck = state.documents[DECK]
            assert every_card(state) == cards, "A card is lost, or in two places"
            assert deck.left + sum(one.count for one in deck.holdings) + len(
                deck.played + deck.discards
            ) == len(cards)
            for seat, tabs in watched.items():
                seen[seat].update(
                    deck.played, deck.discards, *(one.cards for one in state.all(Hand) if one.seat == seat)
                )
                sent = json.dumps(
                    [[tab.frames for tab in tabs], reply if step.seat == seat else ""], ensure_ascii=False
                )
                sent += "".join(tab.state() for tab in tabs if hasattr(tab, "state"))
                leaked = [
                    one.name
                    for one in cards
                    if one not in seen[seat] and (one.name in sent or one.id in sent)
                ]
                assert not leaked, f"{seat} is sent the cards {leaked}"
                for tab in tabs:
                    tab.frames = []
    return evening


def _a_card_move(evening, random, cards):
    seat, snapshot = random.choice((GM, ANA, ANA, BEN, BEN)), evening.snapshot()
    own = [card for hand in snapshot.state.all(Hand) if seat in (GM, hand.seat) for card in hand.cards]
    card = random.choice(own if own and random.random() < 0.9 else cards).id
    back = {"seq": max(3, snapshot.seq - random.randrange(6)), "cascade": random.random() < 0.5}
    moves = [
        ("draw_cards", {"count": random.randint(1, 3), "face_up": random.random() < 0.2}),
        ("play_card", {"card": card}),
        ("discard_card", random.choice(({"card": card}, {}))),
        ("pass_card", {"card": card, "to": random.choice((GM, ANA, BEN))}),
        ("undo", back),
    ]
    if seat == GM:
        moves += [
            ("deal_cards", {"count": 2}),
            ("shuffle_cards", {"everything": random.random() < 0.3}),
            ("redo", {"seq": back["seq"]}),
        ]
    return Step(seat, *random.choice(moves))
