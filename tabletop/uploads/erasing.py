"""Erasing the pictures that nothing can bring back."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction

from tabletop.pictures import storage
from tabletop.pictures.storage import Stored
from tabletop.table import snapshots, statements, threads
from tabletop.uploads import holdings

# Commands wait while this many files are erased.
BATCH = 100


def erase_unwanted(campaign_id: str) -> None:
    with storage.locked(campaign_id):
        with snapshots.reading(campaign_id) as snapshot:
            unwanted = holdings.of(campaign_id, snapshot.seq).unwanted
        for start in range(0, len(unwanted), BATCH):
            threads.wait_for_writing(
                partial(_erase, campaign_id, snapshot.seq, unwanted[start : start + BATCH])
            )


@transaction.atomic
def _erase(campaign_id: str, seq: int, files: Sequence[Stored]) -> None:
    """With the campaign locked, since an undo may have brought one back since event `seq`."""
    statements.lock(campaign_id)
    wanted_again = {name for _, names in holdings.changed_after(campaign_id, seq) for name in names}
    for file in files:
        if file.name not in wanted_again:
            file.path.unlink(missing_ok=True)
