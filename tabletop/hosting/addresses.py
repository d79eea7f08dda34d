"""Where the site can be reached, and which host names and origins are its own."""

from ipaddress import ip_address

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from tabletop.hosting import network
from tabletop.hosting.environment import url_host
from tabletop.hosting.room import EVERY_ADDRESS, THIS_COMPUTER, room
from tabletop.hosting.tunnel import tunnel

_EVERY_INTERFACE = {EVERY_ADDRESS: THIS_COMPUTER, "::": "::1"}


def local_url() -> str:
    """The address to open on the machine that serves."""
    return _url(_EVERY_INTERFACE.get(settings.TABLETOP_BIND, settings.TABLETOP_BIND))


def is_local_only() -> bool:
    """Whether `local_url` would lead any other device to itself."""
    bind = settings.TABLETOP_BIND
    return bind in _EVERY_INTERFACE or ip_address(bind).is_loopback


def serves_the_room() -> bool:
    return bool(settings.TABLETOP_LAN) or room.is_open


def lan_url() -> str | None:
    """The address for people in the room; None while that is off, or without a network."""
    return next(iter(lan_urls()), None)


def lan_urls() -> list[str]:
    """Looked up on every call, because a laptop's address changes with its network."""
    bind = EVERY_ADDRESS if room.is_open else settings.TABLETOP_BIND
    if not serves_the_room():
        return []
    if bind in _EVERY_INTERFACE:
        return [_url(address) for address in network.own_addresses()]
    return [] if ip_address(bind).is_loopback else [_url(bind)]


def public_url() -> str | None:
    """The address given with --url or by the tunnel, with no closing slash."""
    return settings.TABLETOP_URL or tunnel.address or None


def is_allowed_host(host: str) -> bool:
    """Whether a Host header names this site. Any other name may be a stranger's, pointed at this machine."""
    name, _port = split_domain_port(host)
    if not name:
        return False
    if validate_host(name, [pattern for pattern in settings.ALLOWED_HOSTS if pattern != "*"]):
        return True
    return f"https://{name}" == tunnel.address or (serves_the_room() and is_lan_name(name))


def is_lan_name(name: str) -> bool:
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return name in network.own_names()
    return not address.is_global or name in network.own_addresses()


def is_https_host(host: str) -> bool:
    """Whether requests for this host come through the proxy or tunnel of an https --url."""
    scheme, _, public_host = (public_url() or "").partition("://")
    public_name, public_port = split_domain_port(public_host)
    name, port = split_domain_port(host)
    # Some proxies leave the port out of the Host header.
    return scheme == "https" and name == public_name and port in ("", public_port or "443")


def is_own_origin(origin: str, host: str) -> bool:
    """Whether a request with these Origin and Host headers was made by one of this site's own pages."""
    if not is_allowed_host(host):
        return False
    return origin == public_url() or (origin == f"http://{host.lower()}" and not is_https_host(host))


def _url(name: str) -> str:
    return f"http://{url_host(name)}:{settings.TABLETOP_PORT}"
