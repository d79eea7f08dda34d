"""Django's `migrate`, behind the same safeguards whether `tabletop` or `manage.py` runs it."""

from datetime import UTC, datetime
from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tabletop.hosting import versions
from tabletop.hosting.backups import automatic
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.problems import HostingError


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        if unknown := versions.unknown(applied):
            raise HostingError(
                f"The database {connection.settings_dict['NAME']} is from a newer version of Tabletop "
                f"(it has {unknown[0]}), and was left untouched; update Tabletop, or restore an older backup."
            )
        only_looking = options["plan"] or options["check_unapplied"]
        # Naming a migration can also take the database backwards.
        changing = options["migration_name"] or executor.migration_plan(executor.loader.graph.leaf_nodes())
        # As at most starts, there is nothing to do and nobody to tell.
        if not (changing or only_looking or options["verbosity"] or options["run_syncdb"]):
            return
        if applied and changing and not only_looking:
            self._back_up(Installation.current())
        super().handle(*args, **options)

    def _back_up(self, installation: Installation) -> None:
        try:
            file = automatic.before_upgrade(installation, datetime.now(UTC))
        except HostingError as error:
            raise HostingError(f"{error} The database is not upgraded without a backup.") from error
        notice = f"Upgrading the database. A backup from before is in {file}"
        if installation.database is None:
            notice = f"Upgrading PostgreSQL, which is NOT backed up. The secret and pictures are in {file}"
        self.stderr.write(notice, style_func=str)
