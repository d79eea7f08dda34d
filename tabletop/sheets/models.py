from tabletop.table.stored import StoredDocument


class Character(StoredDocument):
    """A PC or an NPC. Its sheet, owners and sharing are in `data`, in the shape that its game declares."""

    class Meta(StoredDocument.Meta):
        default_related_name = "characters"
