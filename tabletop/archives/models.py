from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from tabletop.campaigns.models import Campaign, Seat
from tabletop.keys import new_key


class Import(models.Model):
    """An archive on its way in: uploaded piece by piece, then opened in the background."""

    class Stage(models.TextChoices):
        UPLOADING = "uploading"
        OPENING = "opening"
        DONE = "done"
        FAILED = "failed"

    UNDER_WAY = (Stage.UPLOADING, Stage.OPENING)

    id = models.CharField(primary_key=True, max_length=12, default=new_key, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    size = models.PositiveBigIntegerField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.UPLOADING)
    percent = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, blank=True, related_name="+")
    # Renewed at each step, so that one whose browser or server has gone can be told from a slow one.
    touched = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import by {self.user} ({self.stage})"

    @property
    def file(self) -> Path:
        return Path(settings.DATA_DIR, "imports", f"{self.id}.zip")


class Export(models.Model):
    """How far a GM's latest download has come. Any process may be asked about it."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    # Made up by the page that started it.
    watcher = models.CharField(max_length=64)
    percent = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Export by {self.seat} ({self.percent}%)"
