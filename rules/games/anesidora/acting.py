"""What a Turn allows: one Action, and what running or an item does to its Challenges."""

from rules.common.sheets.status import require_in_play
from rules.core.characters import Character
from rules.core.state import State
from rules.core.table import Table
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import Hero
from rules.values.words import in_figures, possessive

RUNNING_DICE = -2
RUNNING_COST = f"{in_figures(RUNNING_DICE)} dice"
# Each is a number of dice and the reason for it.
Modifiers = tuple[tuple[int, str], ...]


def scene_of(table: Table) -> AnesidoraScene:
    return table.state.current(AnesidoraScene)


def circumstances(state: State, hero: Character | None) -> Modifiers:
    """The dice that apply to any Challenge of this Hero's now."""
    if not isinstance(hero, Hero):
        return ()
    scene = state.current(AnesidoraScene)
    running = scene.is_turn_of(hero) and scene.doings_of(hero).running
    return (RUNNING_DICE if running else 0, "running"), (hero.boost, "item")


def has_action(state: State, character: Character) -> bool:
    scene = state.current(AnesidoraScene)
    free = scene.phase == "idle" or (scene.is_turn_of(character) and not scene.doings_of(character).acted)
    return free and character in state.present(Character)


def require_present(table: Table, character: Character) -> None:
    require_in_play(table)
    table.require(
        character in table.state.present(Character), "not_there", f"{character.name} is not in the Scene."
    )


def require_turn(table: Table, character: Character) -> None:
    """With the deck put away, anyone may act."""
    require_present(table, character)
    scene = scene_of(table)
    in_turn = scene.phase == "idle" or scene.is_turn_of(character)
    table.require(in_turn, "not_your_turn", f"It is not {possessive(character.name)} Turn.")


def take_action(table: Table, character: Character) -> None:
    scene = scene_of(table)
    if scene.phase != "idle":
        acted = scene.doings_of(character).acted
        table.require(not acted, "action_used", f"{character.name} has used this Turn’s one Action.")
        table.put(scene.noting(character, acted=True))


def face_challenge(table: Table, hero: Hero) -> None:
    """Any Challenge uses up an item's dice, and one in the Hero's Turn rules out starting to run."""
    if hero.boost:
        table.put(hero.but(boost=0))
    if (scene := scene_of(table)).is_turn_of(hero):
        table.put(scene.noting(hero, challenged=True))
