"""In combat, a token's move is the Move or Sprint action."""

from rules.characters import Character
from rules.events import Happened
from rules.flare_fall import costs
from rules.flare_fall.movement import MoveAbout, Sprint
from rules.flare_fall.options import FlareOptions
from rules.flare_fall.positions import metres_between
from rules.flare_fall.scene import FlareScene
from rules.flare_fall.sheet import FlarePc, Sheet
from rules.geometry import share_inside
from rules.ground import Ground, Ring, Walk
from rules.maps import whole
from rules.state import State
from rules.table import Table
from rules.view import View


class FlareGround(Ground):
    gaits = (("walk", "Walk"), ("sprint", "Sprint"), ("crawl", "Crawl"), ("climb", "Climb"))

    def charges(self, state: State) -> bool:
        return bool(state.current(FlareScene).round)

    def payment(self, state: State, walk: Walk, *, by_gm: bool) -> MoveAbout | Sprint | None:
        """A GM who moves someone out of turn is setting the stage."""
        if not self.charges(state) or (by_gm and state.current(FlareScene).active != walk.character.id):
            return None
        metres = max(1, whole(walk.length("metres")))
        if walk.gait == "sprint":
            return Sprint(metres=metres)
        difficult = whole(metres * share_inside(walk.start, walk.end, walk.map.boxes("difficult_terrain")))
        return MoveAbout(
            metres=metres,
            difficult_metres=difficult,
            crawling=walk.gait == "crawl",
            climbing=walk.gait == "climb",
        )

    def remark(self, view: View, walk: Walk) -> str:
        state, sheet = view.state, view.state.needed(Sheet, walk.character.id)
        if (deed := self.payment(state, walk, by_gm=view.seat.is_gm)) is None:
            return ""
        if not costs.is_free_to_act(state, sheet):
            return "not your turn"
        if sheet.has("restrained"):
            return "Restrained"
        if isinstance(deed, Sprint) and sheet.has("leg_hit"):
            return "no Sprint with a leg hit"
        if isinstance(deed, Sprint) and (deed.metres or 0) > state.one(FlareOptions).sprint_metres:
            return "too far to Sprint"
        ap = deed.ap(state, sheet)
        price = costs.price_in_words(sheet, ap)
        return price if costs.can_pay(state, sheet, ap) else f"{price}: too many"

    def rings(self, view: View, character: Character) -> tuple[Ring, ...]:
        """How far the AP that are left would go over open ground."""
        if not isinstance(character, FlarePc) or view.state.current(FlareScene).active != character.id:
            return ()
        ap, each = character.ap.current + character.bonus_ap, MoveAbout(metres=1).ap(view.state, character)
        return (Ring(f"{ap} AP", ap // each),) if 0 < each <= ap and not character.has("restrained") else ()

    def conditions(self, view: View, character: Character) -> tuple[str, ...]:
        return tuple(tag.name for tag in view.state.needed(Sheet, character.id).tags)

    def arrived(self, table: Table, character: str) -> None:
        """A Grapple breaks once the two are out of reach. Its other end goes as the scene is tidied."""
        sheet, reach = table.state.needed(Sheet, character), table.state.one(FlareOptions).numbers.reach
        for hold in (tag for tag in sheet.tags if tag.condition in ("grappling", "restrained")):
            if (metres_between(table.state, sheet.id, hold.other) or 0) > reach:
                other = table.state.needed(Sheet, hold.other)
                table.put(sheet := sheet.but(tags=tuple(tag for tag in sheet.tags if tag != hold)))
                news = Happened(text=f"The Grapple between {sheet.name} and {other.name} breaks.")
                table.emit(news, about=[sheet, other])
