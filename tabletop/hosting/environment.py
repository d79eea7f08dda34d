"""Settings that the host types, checked. Settings import this, so it cannot use them."""

import math
import re
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from tabletop.hosting.problems import HostingError

_SQLITE = "django.db.backends.sqlite3"
_SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 5,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}


def database(url: str, data_folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": data_folder / "tabletop.sqlite3"}
    if url:
        try:
            # Its warnings quote the URL, password and all.
            with warnings.catch_warnings(action="ignore"):
                config = environ.Env.db_url_config(url)
        except ValueError:
            config = {}
    if config.get("ENGINE") not in (_SQLITE, "django.db.backends.postgresql"):
        raise HostingError(
            "DATABASE_URL must look like sqlite:////path/to/file or postgres://user:password@host/name; "
            "unset it to keep the database in the data folder."
        )
    if config["ENGINE"] == _SQLITE:
        config["OPTIONS"] = _SQLITE_OPTIONS | config.get("OPTIONS", {})
    return config


def public_origin(url: str) -> str:
    """`url` exactly as a browser would send it in an Origin header."""
    problem = HostingError(
        f"{url!r} will not do for --url; give the address that players open, with no path, "
        "such as https://table.example.org."
    )
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode("ascii"), parts.port
    except ValueError as error:
        raise problem from error
    has_more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    is_name = re.fullmatch(r"[a-z0-9.-]+|[a-f0-9:.]+", name)
    if parts.scheme not in ("http", "https") or has_more or not is_name:
        raise problem
    usual_port = 443 if parts.scheme == "https" else 80
    return f"{parts.scheme}://{url_host(name)}" + ("" if port in (None, usual_port) else f":{port}")


def host_names(*entries: str) -> list[str]:
    """The names in these entries, which may be written with a scheme or a port."""
    try:
        names = [urlsplit(entry if "//" in entry else f"//{entry.strip()}").hostname for entry in entries]
    except ValueError as error:
        raise HostingError("TABLETOP_HOSTS must be host names with commas between them.") from error
    if "*" in names:
        raise HostingError("TABLETOP_HOSTS cannot be *; list the names, or use --lan or --url.")
    return [url_host(name) for name in names if name]


def url_host(name: str) -> str:
    return f"[{name}]" if ":" in name else name


def rate_limit(text: str) -> float:
    try:
        rate = float(text)
    except ValueError:
        rate = math.nan
    if not 0 <= rate < math.inf:
        raise HostingError("TABLETOP_RATE_LIMIT must be a number of commands a second, or 0 for no limit.")
    return rate
