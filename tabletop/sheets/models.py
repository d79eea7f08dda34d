import secrets

from django.db import models

from tabletop.campaigns.stored import StoredDocument


class Character(StoredDocument):
    """A PC or an NPC. Its sheet, owners and sharing are in `data`, in the shape that its game declares."""

    class Meta(StoredDocument.Meta):
        default_related_name = "characters"


def new_code() -> str:
    return secrets.token_urlsafe(18)


class ReadOnlyLink(models.Model):
    """Kept out of the log, so that no undo brings a revoked link back."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="link")
    code = models.CharField(max_length=24, unique=True, default=new_code)
    # A seat's key. The link works only while that seat may share the sheet. Empty if it is not known.
    made_by = models.CharField(max_length=12, blank=True, default="")

    def __str__(self) -> str:
        return f"Link to {self.character}"
