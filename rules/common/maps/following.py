"""After every move, a map's tokens follow who is in its scene, and its NPCs follow the fog."""

from collections.abc import Iterator
from itertools import product

from rules.common.targeting import is_enemy
from rules.core.characters import Character, Npc
from rules.core.documents import Document, Scene
from rules.core.maps import Map, Token
from rules.core.state import State
from rules.core.table import Table
from rules.maps.geometry import Point
from rules.values.audience import EVERYONE
from rules.values.words import listed

MOST_SPOTS_ACROSS = 60


def follow(table: Table, before: State) -> None:
    if table.state is before and table.seat.id:
        return
    for scene in table.state.all(Scene):
        map = table.state.get(Map, scene.map)
        if map and (scene.playing or _worked_on(table, before, scene, map)):
            _place_everyone(table, scene, map)
    if table.state.map:
        _follow_the_fog(table, table.state.map)


def _worked_on(table: Table, before: State, *documents: Document) -> bool:
    """A scene that is not in play has its cast at hand only in a command that works on it."""
    return not table.ledger.undone and any(before.documents.get(one.id) is not one for one in documents)


def _place_everyone(table: Table, scene: Scene, map: Map) -> None:
    party = [pc.id for pc in table.state.party_in(scene)]
    wanted = dict.fromkeys((*party, *(member.id for member in scene.cast)))
    tokens = {token.id: token for token in map.tokens if token.id in wanted}
    newcomers = [one for id in wanted if id not in tokens and (one := table.state.get(Character, id))]
    for hidden in (False, True):
        if arriving := [one for one in newcomers if one.is_hidden == hidden]:
            # Those in sight step around nobody whom players cannot see, or the gap would show.
            unseen = () if hidden else {npc.id for npc in table.state.all(Npc) if npc.hidden}
            spots = _free_spots(map, [token.at for token in tokens.values() if token.id not in unseen])
            tokens |= {token.id: token for token in _placed(map, arriving, spots, hidden=hidden)}
    if newcomers or len(tokens) != len(map.tokens):
        table.put(map.but(tokens=tuple(tokens.values())))


def _free_spots(map: Map, taken: list[Point]) -> list[Point]:
    """Middles of squares, a column at a time, with a square between neighbours for their names."""
    step = map.square * max(1, round(max(map.width, map.height) / map.square / MOST_SPOTS_ACROSS))
    used = {(point.x // step, point.y // step) for point in taken}
    columns, rows = max(1, int(map.width / step)), max(1, int(map.height / step))
    squares = list(product(range(columns), range(rows)))
    squares.sort(key=lambda square: (square[0] % 2 == 0 or square[0] == columns - 1, square[1] % 2 == 0))
    return [
        map.bounds.nearest(x * step + map.square / 2, y * step + map.square / 2)
        for x, y in squares
        if (x, y) not in used
    ]


def _placed(map: Map, arriving: list[Character], spots: list[Point], *, hidden: bool) -> Iterator[Token]:
    """The party enters on the left and enemies on the right, clear of the fog if anywhere is."""
    clear = [spot for spot in spots if not map.in_fog(spot)]
    spots = clear if clear and not hidden else spots
    for character in arriving:
        # Spots come in a few sweeps from left to right, the roomiest first.
        sweep = next((i for i in range(1, len(spots)) if spots[i].x < spots[i - 1].x), len(spots))
        place = max(range(sweep), key=lambda i: spots[i].x, default=0) if is_enemy(character) else 0
        if map.entrance and not is_enemy(character):
            place = next((i for i, spot in enumerate(spots) if map.entrance.holds(spot)), 0)
        at = spots.pop(place) if spots else map.bounds.nearest(map.width / 2, map.height / 2)
        yield Token(id=character.id, at=at)


def _follow_the_fog(table: Table, map: Map) -> None:
    """An NPC is hidden as its token enters the fog. As it leaves, it appears, unless the GM hid it."""
    if not (map.fog or any(token.fogged for token in map.tokens)):
        return
    tokens, appearing = [], []
    for token in map.tokens:
        npc, fogged = table.state.get(Npc, token.id), map.in_fog(token.at)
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
