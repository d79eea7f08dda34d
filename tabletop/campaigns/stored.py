"""What every table that holds the rules' JSON has in common."""

from typing import Any

from django.db import models

from rules.core.documents import Document

# The version of the JSON in a row. A change that old rows would not validate against raises it,
# and comes with a data migration.
FORMAT = 1


class Versioned(models.Model):
    format = models.PositiveSmallIntegerField(default=FORMAT)

    class Meta:
        abstract = True


def columns_of(document: Document, data: object) -> dict[str, Any]:
    """What a row holds of a document, besides its key and kind, which never change. `data` is its JSON."""
    return {"name": document.caption, "at_hand": document.at_hand, "data": data, "format": FORMAT}


class StoredDocument(Versioned):
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, db_index=False)
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=40)
    # Copied from the document, so that the database can list and load without reading `data`.
    name = models.CharField(max_length=100)
    at_hand = models.BooleanField()
    data = models.JSONField()

    class Meta:
        abstract = True
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="%(class)s_key_is_unique"),)
        indexes = (models.Index(fields=("campaign", "at_hand"), name="%(class)s_at_hand"),)

    def __str__(self) -> str:
        return self.name
