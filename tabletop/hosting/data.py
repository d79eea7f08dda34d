"""The data folder and the secret kept in it. Settings import this, so it cannot use them."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from tabletop.hosting.problems import HostingError


def open_data_folder(chosen: str) -> Path:
    """The folder the host chose, or the usual one for this system; made if need be, and writable."""
    folder = Path(chosen or platformdirs.user_data_dir("tabletop", appauthor=False)).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise HostingError(
            f"Tabletop cannot write to its data folder {folder} ({reason}); "
            "set TABLETOP_DATA to a folder that you can write to."
        ) from error
    return folder


def keep_private(*paths: Path) -> None:
    """They hold sessions and personal links, and systemd or a copy may have left them open to all."""
    for path in paths:
        # Someone else's, or on a disk that has no permissions.
        with suppress(OSError):
            mode = path.stat().st_mode
            # A sticky folder, such as /tmp, is everyone's.
            if not mode & stat.S_ISVTX:
                path.chmod(mode & stat.S_IRWXU)


def secret_key(folder: Path) -> str:
    path = folder / "secret"
    try:
        if not path.exists():
            _create_once(path, secrets.token_urlsafe(48))
        secret = path.read_text(encoding="ascii", errors="ignore").strip()
    except OSError as error:
        raise HostingError(
            f"Tabletop cannot use {path} ({error.strerror}); run it as the user who owns that folder."
        ) from error
    if not secret:
        raise HostingError(f"{path} is empty; restore it, or delete it and everyone will sign in again.")
    return secret


def _create_once(path: Path, text: str) -> None:
    """Of two processes starting together one wins, and neither can read a half-written file."""
    descriptor, name = tempfile.mkstemp(dir=path.parent)  # Readable by its owner only.
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        try:
            path.hardlink_to(draft)
        except OSError:
            # Either the other process won, or this is a memory stick with no hard links.
            if not path.exists():
                draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
