"""The switch that lets the local network in, while the server runs."""

from collections.abc import Callable
from ipaddress import ip_address
from threading import Lock

from django.http import HttpRequest
from django.http.request import split_domain_port

THIS_COMPUTER, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_OWN_NAMES = ("localhost", THIS_COMPUTER)
_SIGNS_OF_A_PROXY = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")


class Room:
    """It is shut at every start, since a laptop may by then be on a network that nobody trusts."""

    def __init__(self) -> None:
        self.is_open = False
        # `tabletop serve` provides this, unless its options have settled where it listens.
        self.listen_on: Callable[[str], None] | None = None
        self._switching = Lock()

    def can_be_switched_by(self, request: HttpRequest) -> bool:
        return bool(self.listen_on) and getattr(request.user, "is_host", False) and _is_from_here(request)

    def switch(self, *, is_open: bool) -> None:
        """Raises HostingError, and changes nothing, if the server cannot listen there."""
        assert self.listen_on
        with self._switching:
            if is_open != self.is_open:
                self.listen_on(EVERY_ADDRESS if is_open else THIS_COMPUTER)
                self.is_open = is_open


def _is_from_here(request: HttpRequest) -> bool:
    """A tunnel also connects from this computer, but under its own name or with a proxy's headers."""
    name, _port = split_domain_port(request.get_host())
    is_forwarded = any(header in request.headers for header in _SIGNS_OF_A_PROXY)
    return name in _OWN_NAMES and not is_forwarded and ip_address(request.META["REMOTE_ADDR"]).is_loopback


room = Room()
