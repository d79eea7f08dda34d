from django.conf import settings
from django.db import models

from rules import limits
from tabletop.keys import new_key


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME)
    game = models.CharField(max_length=40)
    created = models.DateTimeField(auto_now_add=True)
    # The number of the latest event. Only the write path changes it, so save other fields by name.
    seq = models.PositiveBigIntegerField(default=0)
    # Renewed whenever event numbers may have been reused, so that browsers start afresh.
    epoch = models.CharField(max_length=12, default=new_key)

    def __str__(self) -> str:
        return self.name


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
    # Raising this signs out every device and socket that holds the seat.
    generation = models.PositiveIntegerField(default=0)
    # A removed seat keeps its row, since the log and sheet history refer to it.
    removed = models.BooleanField(default=False)
    away = models.BooleanField(default=False)
    lent_to = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="seat_key_is_unique"),)

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM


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

    def __str__(self) -> str:
        return f"{self.seat} ({self.status})"
