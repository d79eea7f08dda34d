"""The dock: the little that is one seat's own."""

from rules.common.ui.dock import Dock
from rules.core.view import View
from tabletop.live.parts import Part, part
from tabletop.screens.shared import stage


def is_open(view: View) -> bool:
    """Whether the page shows what is under More. Until it does, none of that is built."""
    return bool(view.dial("more", 0, 0, 1))


def stage_and_dock(view: View, campaign: str, *, more: bool = False) -> tuple[Part, ...]:
    """`more` says that the page has something of its own under More."""
    # The dock may have picked the target, and the board and the palette follow it.
    target = view.recall(_target)
    return (
        stage.game_panel(view, campaign, "tracker"),
        *view.recall(stage.tokens, campaign, target),
        *view.recall(stage.scene, campaign, target),
        *view.recall(_own, campaign, target, more),
    )


def _own(view: View, campaign: str, target: str, more: bool) -> tuple[Part, ...]:
    palette = stage.no_panel("palette")
    if is_open(view):
        palette = stage.game_panel(view, campaign, "palette", **({"target": target} if target else {}))
    return stage.turn(view), _drawn(view, more), palette


def _target(view: View) -> str:
    target = view.recall(_dock).target
    return (target and target.who.character) or ""


def _drawn(view: View, more: bool) -> Part:
    dock = view.recall(_dock)
    return part(
        "dock",
        "stage/dock.html",
        dock=dock,
        waiting="" if dock.who or dock.note else _waiting(view),
        more=more or ("palette" in view.game.panels and view.seat.role != "spectator"),
        sheet=not more and view.seat.role != "spectator",
        open=is_open(view),
    )


def _dock(view: View) -> Dock:
    offered = "dock" in view.game.panels and not view.plays_the_dead
    dock = view.game.panels["dock"](view) if offered else None
    return dock if isinstance(dock, Dock) else Dock()


def _waiting(view: View) -> str:
    turn = view.recall(view.game.turn)
    if turn.title.startswith("Waiting"):
        return f"{turn.title}."
    if turn.who and turn.who.character and not turn.yours:
        run_by_the_gm = turn.who.colour in ("ally", "foe") and not view.seat.is_gm
        return f"Waiting for {'the GM, who plays ' if run_by_the_gm else ''}{turn.who.short_name}."
    if view.seat.is_gm:
        return "Tap anyone in the scene to act for them." if view.playable else ""
    if view.seat.role == "player" and view.character is None:
        return "Choose a character, and what you can do appears here."
    idle = "dock" in view.game.panels and not turn.yours and view.seat.role == "player"
    return "Nothing for you to do yet." if idle else ""
