import argparse
import os
from pathlib import Path
from secrets import token_urlsafe

from tabletop.cli.backup import contents
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.backups.restoring import restore
from tabletop.hosting.startup import load_django


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tabletop restore", description="Put a backup back into the data folder. Stop the server first."
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="a file made by `tabletop backup`")
    parser.add_argument("--force", action="store_true", help="replace the present data, which is kept aside")
    options = parser.parse_args(argv)
    # Nothing is signed here. This keeps the settings from making a secret, or refusing a damaged one.
    os.environ["TABLETOP_SECRET_KEY"] = token_urlsafe()
    load_django()
    installation = Installation.current()
    restored = restore(installation, options.file.expanduser(), force=options.force)
    manifest = restored.manifest
    print(f"Restored {contents(manifest)} from {manifest.made:%Y-%m-%d %H:%M %Z} into {installation.folder}")
    if manifest.database == "postgresql":
        print("NOT restored: the campaigns, characters, logs and accounts. They are as PostgreSQL has them.")
    if restored.replaced:
        print(f"What was there before is kept in {restored.replaced}")
    print("Start the server again. Pages that are still open will get a fresh view.")
    return 0
