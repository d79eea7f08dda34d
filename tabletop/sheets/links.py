"""When a sheet's read-only link ends."""

from rules.core.characters import Character
from rules.core.state import State
from tabletop.campaigns.models import Seat
from tabletop.sheets.models import ReadOnlyLink


def still_stands(link: ReadOnlyLink, character: Character, state: State) -> bool:
    if not link.made_by:
        return not character.owners or any(map(state.seat, character.owners))
    maker = state.seat(link.made_by)
    return maker is not None and character.managed_by(maker)


def revoke_known_to(seat: Seat) -> None:
    """Whoever may share a sheet can read its link, whoever made it."""
    links = ReadOnlyLink.objects.filter(character__campaign_id=seat.campaign_id)
    owners = links.values_list("pk", "character__data__owners")
    links.filter(pk__in=[pk for pk, seats in owners if seat.is_gm or seat.key in seats]).delete()
