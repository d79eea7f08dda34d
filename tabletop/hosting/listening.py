"""Getting ready to listen. This runs before Django loads, because loading it imports Daphne."""

import asyncio
import errno
import os
import socket
from importlib.util import find_spec

from twisted.internet import asyncioreactor

from tabletop.hosting.problems import HostingError


def try_address(host: str, port: int) -> tuple[str, int]:
    """The IP address and port to listen on, once they prove free. Port 0 picks any free port."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise _not_this_machine(host) from error
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        with socket.socket(family) as probe:
            if os.name == "posix":
                # As Twisted does, so that connections left by the last run are not in the way.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
            return str(address[0]), probe.getsockname()[1]
    except OSError as error:
        raise cannot_listen(host, port, error) from error


def cannot_listen(host: str, port: int, error: OSError) -> HostingError:
    if error.errno == errno.EADDRINUSE:
        return HostingError(
            f"Port {port} is in use, perhaps by Tabletop in another window; "
            f"stop that program, or choose another port, such as --port {8001 if port == 8000 else 8000}."
        )
    if isinstance(error, PermissionError):
        return HostingError(f"You may not use port {port}; choose another, such as --port 8080.")
    return _not_this_machine(host)


def install_event_loop() -> None:
    """Daphne keeps an asyncio reactor that it finds installed, which is how it gets to run on uvloop."""
    loop: asyncio.AbstractEventLoop
    if find_spec("uvloop"):
        import uvloop

        loop = uvloop.new_event_loop()
    else:
        loop = asyncio.SelectorEventLoop()
    asyncio.set_event_loop(loop)
    asyncioreactor.install(loop)  # type: ignore[no-untyped-call]


def _not_this_machine(host: str) -> HostingError:
    return HostingError(
        f"{host!r} is not an address of this machine; leave --host out, "
        "and use --lan for your network or --url for a public address."
    )
