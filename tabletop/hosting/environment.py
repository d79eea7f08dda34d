"""Settings that the host types, checked. Settings import this, so it cannot use them."""

import math
import re
import warnings
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from tabletop.hosting.problems import HostingError

_SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL = "django.db.backends.postgresql"
_SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 5,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
_POSTGRESQL_OPTIONS = {
    # Django runs each request on a thread of its own, so connections that were kept would soon run out.
    "pool": {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 2},
    "connect_timeout": 5,
    # A process that hangs while it holds a campaign must not hold it for ever.
    "options": "-c lock_timeout=5s -c idle_in_transaction_session_timeout=60s",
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
    if config.get("ENGINE") not in (_SQLITE, _POSTGRESQL):
        raise HostingError(
            "DATABASE_URL must look like sqlite:////path/to/file or postgres://user:password@host/name; "
            "unset it to keep the database in the data folder."
        )
    if config["ENGINE"] == _SQLITE:
        config["OPTIONS"] = _SQLITE_OPTIONS | config.get("OPTIONS", {})
        return config
    _need("DATABASE_URL", "psycopg", "psycopg_pool")
    options = _POSTGRESQL_OPTIONS | config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}


def redis_url(url: str, database: dict[str, Any]) -> str:
    if not url:
        return ""
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise HostingError("REDIS_URL must look like redis://host:6379/0; unset it to run one process.")
    if database["ENGINE"] != _POSTGRESQL:
        raise HostingError(
            "REDIS_URL is for several processes, which need PostgreSQL; set DATABASE_URL too, or unset it."
        )
    _need("REDIS_URL", "redis")
    return url


def _need(setting: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise HostingError(
            f"{setting} needs packages that are not installed; start with scripts/serve, "
            "or install Tabletop with its extra, as tabletop[scale]."
        )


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


def proxies(text: str, is_public: bool) -> list[IPv4Network | IPv6Network]:
    """Whose X-Forwarded-For to believe. Without a public address there is no proxy, so nobody's."""
    if not is_public or text == "none":
        return []
    try:
        return [ip_network(entry.strip(), strict=False) for entry in (text or "127.0.0.1,::1").split(",")]
    except ValueError as error:
        raise HostingError("TABLETOP_PROXIES must be IP addresses or networks, or none.") from error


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


def megabytes(env: environ.Env, name: str, default: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise HostingError(f"{name} must be a whole number of megabytes, such as {default}.")
    return int(text)
