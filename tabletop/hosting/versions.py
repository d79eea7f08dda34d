"""Whether a database is older or newer than this code. Its applied migrations are its version."""

from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]


def unknown(applied: Iterable[Migration]) -> list[str]:
    """Those that only a later version can have applied."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(squashed for migration in on_disk.values() for squashed in migration.replaces)}
    return sorted(f"{app}.{name}" for app, name in applied if (app, name) not in known)
