from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.values import limits
from tabletop.accounts.codes import CODE_LENGTH, new_code
from tabletop.keys import new_key

KNOCK_LASTS = timedelta(minutes=10)
DELETED_IS_KEPT = timedelta(days=30)
# Removed seats count, since they are kept for the log's sake.
SEATS_EVER = 5_000


class OpenCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(is_open=True)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME)
    game = models.CharField(max_length=40)
    # Whoever knows this may take a seat.
    invite = models.CharField(max_length=CODE_LENGTH, default=new_code, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    # The number of the latest event. Only the write path changes it, so save other fields by name.
    seq = models.PositiveBigIntegerField(default=0)
    # Renewed whenever event numbers may have been reused, so that browsers start afresh.
    epoch = models.CharField(max_length=12, default=new_key)
    # False while it is being imported, and once it is deleted. No link, seat or token then reaches it.
    is_open = models.BooleanField(default=True)
    deleted = models.DateTimeField(null=True, blank=True)

    objects = OpenCampaigns()
    open_or_not = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    @property
    def kept_until(self) -> datetime | None:
        return self.deleted + DELETED_IS_KEPT if self.deleted else None

    @property
    def invite_path(self) -> str:
        return reverse("campaigns:join", args=[self.invite])


class Seat(models.Model):
    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player"
        SPECTATOR = "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    # What sheets, events, URLs and the API call this seat.
    key = models.CharField(max_length=12, default=new_key)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    name = models.CharField(max_length=limits.NAME)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    colour = models.PositiveSmallIntegerField(default=1)
    # The secret in the personal link. Whoever knows it may take this seat, and no other.
    link = models.CharField(max_length=CODE_LENGTH, default=new_code, unique=True)
    # Raising this signs out every device and socket that holds the seat.
    generation = models.PositiveIntegerField(default=0)
    # A removed seat keeps its row, since the log and sheet history refer to it.
    removed = models.BooleanField(default=False)
    away = models.BooleanField(default=False)
    lent_to = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=("campaign", "key"), name="seat_key_is_unique"),
            models.UniqueConstraint(
                fields=("campaign", "user"), condition=models.Q(removed=False), name="one_seat_per_account"
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def link_path(self) -> str:
        return reverse("campaigns:personal_link", args=[self.link])


class SeatToken(models.Model):
    """An API token that acts as one seat, for as long as the seat's generation stays the same."""

    digest = models.CharField(max_length=64, unique=True)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tokens")
    generation = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Token of {self.seat}"


class Device(models.Model):
    """A browser that was given a seat. It is noted only so that a seat's sessions can be counted."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="devices")
    session_key = models.CharField(max_length=40, db_index=True)

    def __str__(self) -> str:
        return f"Device of {self.seat}"


class KnockQuerySet(models.QuerySet["Knock"]):
    def fresh(self) -> Self:
        """Not one that a wrong clock dated in the future, which would block its seat until then."""
        now = timezone.now()
        return self.filter(created__gt=now - KNOCK_LASTS, created__lt=now + KNOCK_LASTS)

    def waiting(self) -> Self:
        return self.fresh().filter(status=Knock.Status.WAITING).select_related("seat").order_by("id")


class Knock(models.Model):
    """Someone on a new device asks for their old seat, and waits for a GM to admit them."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ADMITTED = "admitted"
        REFUSED = "refused"

    key = models.CharField(max_length=12, default=new_key, unique=True)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="knocks")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    created = models.DateTimeField(auto_now_add=True)

    objects = KnockQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.seat} ({self.status})"

    @property
    def lapses(self) -> datetime:
        return self.created + KNOCK_LASTS

    @property
    def code(self) -> str:
        """Shown to both sides, so that a GM can tell two knocks for one seat apart."""
        return self.key[:4].upper()
