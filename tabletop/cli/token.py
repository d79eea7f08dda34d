import argparse
import sys

from django.core.exceptions import ValidationError

from tabletop.hosting.startup import start_django


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tabletop token", description="Print an API token for a GM.")
    parser.add_argument("name", metavar="NAME", help="the GM's account, which is created if need be")
    name = parser.parse_args(argv).name
    start_django()

    from tabletop.accounts.tokens import token_for_gm  # Models load only once Django has started.

    try:
        print(token_for_gm(name))
    except ValidationError as error:
        print(*error.messages, file=sys.stderr)
        return 2
    return 0
