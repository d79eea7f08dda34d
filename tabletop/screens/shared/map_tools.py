"""The map's toolbar. `static/js/map/tools.js` says what each tool and mode does."""

from dataclasses import dataclass, replace

from rules.values.audience import Seat


@dataclass(frozen=True)
class Tool:
    name: str
    label: str
    icon: str
    modes: tuple[tuple[str, str], ...] = ()


def _modes(**labels: str) -> tuple[tuple[str, str], ...]:
    return tuple(labels.items())


_MOVE = Tool("move", "Move", "pointer")
_RULER = Tool("ruler", "Ruler", "ruler")
_FOR_PLAYERS = (
    _RULER,
    Tool("ping", "Ping", "ping"),
    Tool("pen", "Pen", "pen", _modes(freehand="Freehand", line="Line", text="Text", eraser="Eraser")),
    Tool("shapes", "Shapes", "cone", _modes(cone="Cone", circle="Circle")),
)
_WALLS = _modes(wall="Wall", door="Door", lock="Lock", secret="Secret", erase="Erase")
_FOG = _modes(
    room="Room", circle="Circle", brush="Brush", cover="Cover", uncover="Uncover", name="Name", erase="Erase"
)
_SETUP = _modes(
    start="Start",
    grid="Grid",
    scale="Scale",
    light_cover="Light cover",
    heavy_cover="Heavy cover",
    difficult_terrain="Difficult terrain",
    erase="Erase",
)


def tools_for(seat: Seat) -> tuple[Tool, ...]:
    if not seat.is_gm:
        return (_MOVE, _RULER) if seat.role == "spectator" else (_MOVE, *_FOR_PLAYERS)
    return (
        replace(_MOVE, modes=_modes(one="One", several="Several")),
        *_FOR_PLAYERS,
        Tool("walls", "Walls", "walls", _WALLS),
        Tool("fog", "Fog", "fog", _FOG),
        Tool("setup", "Set up", "map", _SETUP),
    )
