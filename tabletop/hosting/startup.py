"""What every command that uses the database does first."""

import os
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection

from tabletop.hosting import data, locks, scaling
from tabletop.hosting.backups import drafts
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.problems import HostingError, reason


def load_django() -> None:
    """Loads the settings, which make the data folder and secret. The database is left alone."""
    # Not setdefault: the shell may be set up for some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise HostingError(f"Tabletop cannot start ({error}); check DATABASE_URL, or unset it.") from error


def claim(installation: Installation) -> None:
    """Keeps restores away until this process ends, and refuses data that one left half exchanged."""
    locks.share(installation.folder)
    if installation.unfinished_restore.exists():
        raise HostingError(
            f"A restore into {installation.folder} was interrupted; "
            "run `tabletop restore --force FILE` again to finish it."
        )


def start_django(*, serving: bool = False) -> None:
    """Loads the settings, claims the data folder and brings the database up to date."""
    load_django()
    installation = Installation.current()
    claim(installation)
    if serving and installation.database:
        locks.serve_alone(installation.database)
    drafts.clear(installation)
    try:
        with scaling.one_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
    except Error as error:
        raise HostingError(
            f"Tabletop cannot use its database {connection.settings_dict['NAME']} ({reason(error)}); "
            "check that it is Tabletop's, that you can write to it and that its disk has room."
        ) from error
    data.keep_private(installation.folder, installation.secret)
    if database := installation.database:
        data.keep_private(*(Path(f"{database}{end}") for end in ("", "-wal", "-shm")))
