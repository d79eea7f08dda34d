"""Lints, formats and type-checks the scripts and stylesheets, except those that biome.json exempts."""

import json
import re
import subprocess
import sys

from scripts.run import ROOT

TOOLS = ROOT / "node_modules" / ".bin"


def exempt() -> tuple[str, ...]:
    patterns = json.loads((ROOT / "biome.json").read_text(encoding="utf-8"))["files"]["includes"]
    return tuple(pattern[1:] for pattern in patterns if pattern.startswith("!"))


def type_errors() -> list[str]:
    """tsc checks every script that another imports, so the errors of exempt ones are dropped here."""
    command = [str(TOOLS / "tsc"), "--checkJs", "--pretty", "false"]
    run = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    # An error starts with its file's path, and its further lines are indented.
    errors = re.findall(r"^\S.*(?:\n .*)*", run.stdout, re.MULTILINE)
    if run.returncode and not errors:
        return [f"tsc ended with status {run.returncode}."]
    return [error for error in errors if not error.startswith(exempt())]


def main() -> int:
    linted = subprocess.run([TOOLS / "biome", "ci", "--error-on-warnings"], cwd=ROOT)
    errors = type_errors()
    print(*errors, f"Type errors: {len(errors)}", sep="\n")
    return 1 if linted.returncode or errors else 0


if __name__ == "__main__":
    sys.exit(main())
