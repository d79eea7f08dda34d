#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from tabletop.hosting.problems import HostingError

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    try:
        execute_from_command_line(sys.argv)
    except HostingError as error:
        sys.exit(str(error))
