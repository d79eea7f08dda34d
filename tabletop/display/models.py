from django.db import models
from django.urls import reverse

from tabletop.accounts.codes import CODE_LENGTH, new_code
from tabletop.campaigns.models import Campaign


class DisplayLink(models.Model):
    """Whoever knows the code may watch. Kept out of the log, so that no undo or archive brings it back."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="display_link")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)

    def __str__(self) -> str:
        return f"Shared screen of {self.campaign}"

    @property
    def path(self) -> str:
        return reverse("display:screen", args=[self.code])

    @classmethod
    def working(cls, code: str) -> "DisplayLink | None":
        return cls.objects.filter(code=code, campaign__is_open=True).select_related("campaign").first()
