from rules.anesidora import actions, fate, tracker, turns
from rules.anesidora.challenge import FateRoll
from rules.anesidora.chart import chart
from rules.anesidora.deck import DeckScene
from rules.anesidora.options import AnesidoraOptions
from rules.anesidora.sample import SAMPLE
from rules.anesidora.sheet import AnesidoraNpc, Hero
from rules.characters import Character
from rules.common.vocabulary import COMMON
from rules.game import Game, Row, Vocabulary
from rules.view import View


def row(view: View, character: Character) -> Row:
    if isinstance(character, Hero):
        return Row(
            ("morale", "wounds", "supply"),
            f"Armor {character.armor}",
            tags=tuple(i.name for i in character.injuries),
        )
    return Row(("morale", "wounds"))


GAME = Game(
    slug="anesidora",
    name="Anesidora",
    tagline="Mythic science fiction, with symbol dice, Hubris and the Chaos Deck.",
    pc_noun="Hero",
    options=AnesidoraOptions,
    scene=DeckScene,
    pc=Hero,
    npc=AnesidoraNpc,
    vocabulary=COMMON + Vocabulary(moves=(FateRoll,)) + fate.VOCABULARY + turns.VOCABULARY,
    turn=tracker.turn,
    panels={"tracker": tracker.deck, "actions": actions.actions, "chart": lambda view: chart(view.state)},
    row=row,
    check=FateRoll,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=("morale.maximum", "to_hit", "damage", "armor", "ranged", "enemy"),
)
