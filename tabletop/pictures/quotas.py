"""How much room a campaign's pictures may take, and each player's among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.conf import settings

from rules.values.refusal import Refusal
from tabletop.caching import MEGABYTE
from tabletop.campaigns.models import Seat
from tabletop.pictures.storage import Stored

# Small pictures cost little room, but each is a file to list, back up and export.
PICTURES_A_CAMPAIGN = 10_000
PICTURES_A_PLAYER = 500


@dataclass
class Quota:
    most_bytes: int
    most_pictures: int
    bytes: int = 0
    pictures: int = 0

    def has_room_for(self, size: int, pictures: int = 1) -> bool:
        return self.bytes + size <= self.most_bytes and self.pictures + pictures <= self.most_pictures


class Usage:
    """A GM's uploads count towards the campaign's quota only, as do those whose uploader is not known."""

    def __init__(self, campaign_id: str, files: Iterable[Stored]) -> None:
        players = Seat.objects.filter(campaign_id=campaign_id).exclude(role=Seat.Role.GM)
        self.campaign = Quota(settings.TABLETOP_CAMPAIGN_PICTURES_MB * MEGABYTE, PICTURES_A_CAMPAIGN)
        self.players = {
            key: Quota(settings.TABLETOP_PLAYER_PICTURES_MB * MEGABYTE, PICTURES_A_PLAYER)
            for key in players.values_list("key", flat=True)
        }
        self._add(files)

    def take(self, files: Sequence[Stored]) -> bool:
        """Count one picture's files if there is room for them."""
        size = sum(file.size for file in files)
        fits = all(quota.has_room_for(size) for quota in self._quotas(files[0].uploader))
        if fits:
            self._add(files)
        return fits

    def require_room(self, seat: Seat, size: int, pictures: int = 1) -> None:
        own = self.players.get(seat.key)
        if own and not own.has_room_for(size):
            raise Refusal(
                "limit",
                f"That would put your pictures over a player’s limit of {_limit(own)}. "
                "Remove one of yours first, or choose a smaller one.",
            )
        if not self.campaign.has_room_for(size, pictures):
            advice = "Remove one first, or ask the host for more room." if seat.is_gm else "Tell your GM."
            raise Refusal(
                "limit",
                f"That would put the campaign’s pictures over its limit of {_limit(self.campaign)}. {advice}",
            )

    def _add(self, files: Iterable[Stored]) -> None:
        for file in files:
            for quota in self._quotas(file.uploader):
                quota.bytes += file.size
                if file.is_thumbnail:
                    quota.pictures += 1

    def _quotas(self, uploader: str) -> list[Quota]:
        return [self.campaign, self.players[uploader]] if uploader in self.players else [self.campaign]


def _limit(quota: Quota) -> str:
    if quota.pictures >= quota.most_pictures:
        return f"{quota.most_pictures:,} pictures"
    megabytes = quota.most_bytes // MEGABYTE
    return f"{megabytes // 1024} GB" if megabytes and megabytes % 1024 == 0 else f"{megabytes:,} MB"
