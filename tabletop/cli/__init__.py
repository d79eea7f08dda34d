"""The `tabletop` command."""

import argparse
import gc
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Any, cast

from tabletop.hosting.problems import HostingError

# Each is a module here with `main(argv) -> int`, imported only when chosen: `roll` needs no Django.
COMMANDS = {
    "serve": "run the table",
    "roll": "roll dice, with no server",
    "token": "print an API token for a GM's account",
    "password": "reset a forgotten password",
    "backup": "save the database, secret and pictures in one file",
    "restore": "put a backup back",
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="tabletop",
        description="Play role-playing games together in the browser.",
        epilog="For a command's options: tabletop COMMAND --help",
    )
    parser.add_argument("--version", action="version", version=f"tabletop {version('tabletop')}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    command = parser.parse_args(argv[:1]).command
    if command is None:
        parser.print_help()
        return 2
    if command == "serve":
        _start_lightly()
    try:
        status: int = import_module(f"{__name__}.{command}").main(argv[1:])
    except HostingError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _start_lightly() -> None:
    # Nearly all that starting makes lives for ever. The server turns collection on again.
    gc.disable()
    # Twisted loads its TLS stack if it can, and `serve` leaves TLS to a proxy.
    sys.modules.setdefault("OpenSSL", cast(Any, None))
