"""After every move, tokens follow who is in the scene, sight follows the tokens, and NPCs follow the fog."""

from rules.common.maps.exploring import following_the_party
from rules.common.maps.placing import MOST_SPOTS_ACROSS, arriving, uncovered_around
from rules.core.characters import Character, Npc
from rules.core.documents import Document, Scene
from rules.core.maps import Map
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import EVERYONE
from rules.values.words import listed

__all__ = ["MOST_SPOTS_ACROSS", "follow"]


def follow(table: Table, before: State) -> None:
    if table.state is before and table.seat.id:
        return
    for scene in table.state.all(Scene):
        map = table.state.get(Map, scene.map)
        if map and (scene.playing or _worked_on(table, before, scene, map)):
            earlier = before.map if before.documents and before.scene.map == map.id else None
            placed = _with_everyone(table, scene, map, starting=scene.playing and not earlier)
            table.put(following_the_party(table, placed, earlier, playing=scene.playing))
    if table.state.map:
        _follow_the_fog(table, table.state.map)


def _worked_on(table: Table, before: State, *documents: Document) -> bool:
    """A scene that is not in play has its cast at hand only in a command that works on it."""
    return not table.ledger.undone and any(before.documents.get(one.id) is not one for one in documents)


def _with_everyone(table: Table, scene: Scene, map: Map, *, starting: bool) -> Map:
    party = [pc.id for pc in table.state.party_in(scene)]
    wanted = dict.fromkeys((*party, *(member.id for member in scene.cast)))
    tokens = {token.id: token for token in map.tokens if token.id in wanted}
    newcomers = [one for id in wanted if id not in tokens and (one := table.state.get(Character, id))]
    for hidden in (False, True):
        if group := [one for one in newcomers if one.is_hidden == hidden]:
            # Those in sight step around nobody whom players cannot see, or the gap would show.
            unseen = () if hidden else {npc.id for npc in table.state.all(Npc) if npc.hidden}
            taken = [token.at for token in tokens.values() if token.id not in unseen]
            tokens |= {token.id: token for token in arriving(map, group, taken, hidden=hidden)}
    if newcomers or len(tokens) != len(map.tokens):
        templates = tuple(each for each in map.templates if not each.character or each.character in tokens)
        map = map.but(tokens=tuple(tokens.values()), templates=templates)
    if map.entrance and scene.playing and not table.ledger.undone:
        heroes = party if starting else [one.id for one in newcomers if one.id in party]
        map = uncovered_around(map, [tokens[id].at for id in heroes])
    return map


def _follow_the_fog(table: Table, map: Map) -> None:
    """An NPC is hidden as its token enters the fog. As it leaves, it appears, unless the GM hid it."""
    if not (map.fog or map.covered or map.sight or any(token.fogged for token in map.tokens)):
        return
    tokens, appearing = [], []
    for token, fogged in zip(map.tokens, map.tokens_in_fog, strict=True):
        npc = table.state.get(Npc, token.id)
        # Hiding an NPC that a player runs would take it from them.
        hides = bool(npc and fogged and not token.fogged and not npc.hidden and not npc.owners)
        if npc and hides:
            table.put(npc.but(hidden=True))
        elif npc and npc.hidden and token.hidden_by_fog and not fogged:
            table.put(npc.but(hidden=False))
            appearing.append(npc.name)
        by_fog = hides or bool(npc and npc.hidden and token.hidden_by_fog and fogged)
        same = (fogged, by_fog) == (token.fogged, token.hidden_by_fog)
        tokens.append(token if same else token.but(fogged=fogged, hidden_by_fog=by_fog))
    if tuple(tokens) != map.tokens:
        table.put(map.but(tokens=tuple(tokens)))
    if appearing:
        verb = "appears" if len(appearing) == 1 else "appear"
        table.tell(f"{listed(appearing)} {verb}.", to=EVERYONE)
