from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.infinity import (
    actions,
    armor,
    armoury,
    armoury_page,
    initiative,
    panels,
    reaction_prompts,
    reactions,
    rolls,
    scene,
)
from rules.games.infinity.board import board
from rules.games.infinity.building import ChooseSkill
from rules.games.infinity.chart import chart
from rules.games.infinity.ground import InfinityGround
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.sample import SAMPLE
from rules.games.infinity.sheet import InfinityNpc, InfinityPc
from rules.games.infinity.tracker import tracker, turn

_CHAPTERS = (rolls, armor, scene, initiative, actions, reactions, reaction_prompts, armoury)

GAME = Game(
    slug="infinity",
    name="Infinity RPG",
    tagline="A fan adaptation of the miniatures game, with face-to-face rolls and Reactions.",
    pc_noun="character",
    options=InfinityOptions,
    scene=scene.Conflict,
    pc=InfinityPc,
    npc=InfinityNpc,
    vocabulary=sum((chapter.VOCABULARY for chapter in _CHAPTERS), COMMON + Vocabulary(moves=(ChooseSkill,))),
    turn=turn,
    panels={
        "tracker": tracker,
        "board": board,
        "actions": panels.actions,
        "chart": lambda view: chart(view.state),
        "armoury": armoury_page.racks,
    },
    pages=(armoury_page.PAGE,),
    row=panels.row,
    check=rolls.NormalRoll,
    sample=SAMPLE,
    chart=chart,
    ground=InfinityGround(),
    npc_essentials=(
        "ph",
        "wip",
        "own_arm",
        "skills.ranged_combat.level",
        "skills.close_combat.level",
        "skills.dodge.level",
        "dam",
        "side",
        "enemy",
    ),
)
