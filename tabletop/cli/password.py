import argparse
import sys
from getpass import getpass

from django.core.exceptions import ValidationError

from tabletop.hosting.startup import start_django


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tabletop password",
        description="Reset a forgotten password. Asks for the new one, or reads it from a pipe.",
    )
    parser.add_argument("name", metavar="NAME", help="the account's name")
    name = parser.parse_args(argv).name
    start_django()

    from tabletop.accounts.passwords import reset_password  # Models load only once Django has started.

    try:
        reset_password(name, _new_password())
    except ValidationError as error:
        print(*error.messages, file=sys.stderr)
        return 2
    print(f"{name} can now sign in with the new password.")
    return 0


def _new_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        password, again = getpass("New password: "), getpass("Once more: ")
    except EOFError:
        raise ValidationError("No password was given, so nothing changed.") from None
    if password != again:
        raise ValidationError("The two passwords differ, so nothing changed.")
    return password
