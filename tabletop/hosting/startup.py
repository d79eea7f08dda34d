"""What every command that uses the database does first."""

import os

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection

from tabletop.hosting.problems import HostingError


def start_django() -> None:
    """Loads the settings, which make the data folder and secret, and brings the database up to date."""
    # Not setdefault: the shell may be set up for some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise HostingError(f"Tabletop cannot start ({error}); check DATABASE_URL, or unset it.") from error
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except Error as error:
        reason = str(error).partition("\n")[0]
        raise HostingError(
            f"Tabletop cannot use its database {connection.settings_dict['NAME']} ({reason}); "
            "check that it is Tabletop's, that you can write to it and that its disk has room."
        ) from error
