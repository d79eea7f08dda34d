"""The log. Only the write path changes these tables."""

from django.db import models

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.stored import StoredDocument, Versioned


class Record(StoredDocument):
    """Any document that is not a character: the options, scenes, open rolls, prompts, saved rolls."""

    class Meta(StoredDocument.Meta):
        default_related_name = "records"


class IndexEntry(models.Model):
    """What a document is looked up and searched by. All of it follows from the document."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="index_entries", db_index=False)
    key = models.CharField(max_length=64)
    # The key of the note whose text this is, or else its own.
    subject = models.CharField(max_length=64)
    kind = models.CharField(max_length=40)
    # These three are folded. Each link's name stands between two line breaks.
    name = models.TextField(blank=True)
    links = models.TextField(blank=True)
    text = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="index_entry_key_is_unique"),)
        indexes = (models.Index(fields=("campaign", "name"), name="index_entry_name"),)

    def __str__(self) -> str:
        return self.name or self.key


class Command(Versioned):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="commands", db_index=False)
    # The numbers of its first event, and of the last in the reply to it.
    seq = models.PositiveBigIntegerField()
    last_seq = models.PositiveBigIntegerField()
    # A seat's key, or empty for the server's own.
    seat = models.CharField(max_length=12, blank=True)
    # The sender's id for it, and a digest of its body, by which a resent command is known.
    client_id = models.CharField(max_length=64, blank=True)
    digest = models.CharField(max_length=32, blank=True)
    created = models.DateTimeField()
    order = models.JSONField()
    # The move that `order` came down to, where that is another.
    core = models.JSONField(null=True)
    faces = models.JSONField()
    typed = models.BooleanField()
    is_roll = models.BooleanField()
    undoable = models.BooleanField()
    # It only saved text that someone was typing, so the undo button passes over it.
    typing = models.BooleanField(default=False)
    # For the undo button: the move's caption, and its first event as the GM reads it.
    caption = models.CharField(max_length=100)
    sentence = models.CharField(max_length=100)
    # The first event of the command that undid or revealed this one.
    undone_by = models.PositiveBigIntegerField(null=True)
    revealed_by = models.PositiveBigIntegerField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("campaign", "seq"), name="command_seq_is_unique"),
            models.UniqueConstraint(
                fields=("campaign", "seat", "client_id"),
                condition=models.Q(client_id__gt=""),
                name="command_runs_once",
            ),
        )
        indexes = (
            models.Index(
                fields=("campaign", "seq"), condition=models.Q(undoable=True), name="command_undoable"
            ),
            models.Index(
                fields=("campaign", "undone_by"), condition=models.Q(undone_by__gt=0), name="command_undone"
            ),
        )

    def __str__(self) -> str:
        return f"{self.seq}: {self.caption}"


class Event(Versioned):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveBigIntegerField()
    command = models.ForeignKey(Command, models.CASCADE, related_name="events")
    # Events with the same card are drawn together in the log.
    card = models.CharField(max_length=64)
    kind = models.CharField(max_length=40)
    data = models.JSONField()
    # How the log shows the card that this event starts; empty if it starts none.
    look = models.CharField(max_length=10, blank=True)
    # Whose move it was, which for a revealed roll is not the command's sender.
    seat = models.CharField(max_length=12, blank=True)
    typed = models.BooleanField()
    for_everyone = models.BooleanField()
    for_gms = models.BooleanField()
    # Seat keys, with spaces between.
    for_seats = models.TextField(blank=True)
    # Its sentence as GMs read it and as other seats do, for searching. Both follow from `data`.
    text_for_gms = models.TextField(blank=True, default="")
    text_for_others = models.TextField(blank=True, default="")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "seq"), name="event_seq_is_unique"),)
        indexes = (models.Index(fields=("campaign", "card"), name="event_card"),)

    def __str__(self) -> str:
        return f"{self.seq}: {self.kind}"


class Revision(Versioned):
    """What one command changed in one document, with the values before and after."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="revisions", db_index=False)
    command = models.ForeignKey(Command, models.CASCADE, related_name="revisions")
    document = models.CharField(max_length=64)
    changes = models.JSONField()

    class Meta:
        indexes = (models.Index(fields=("campaign", "document", "command"), name="revision_history"),)

    def __str__(self) -> str:
        return f"{self.document} in command {self.command_id}"
