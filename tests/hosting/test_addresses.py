import socket

import ifaddr
import pytest

from tabletop.hosting import addresses, environment
from tabletop.hosting.problems import HostingError


@pytest.fixture
def interfaces(monkeypatch):
    """The machine's interfaces, by name; tests change them as a network would."""
    current = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.23"}

    def adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in current.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop.home")
    return current


@pytest.fixture
def lan(settings, interfaces):
    settings.TABLETOP_LAN, settings.TABLETOP_BIND = True, "0.0.0.0"
    settings.ALLOWED_HOSTS = ["localhost", "*"]


def test_by_default_there_is_only_the_local_address(interfaces):
    assert addresses.local_url() == "http://127.0.0.1:8000"
    assert (addresses.lan_url(), addresses.public_url()) == (None, None)


def test_the_lan_address_is_the_wifis_and_follows_it(lan, interfaces):
    assert addresses.lan_urls() == ["http://192.168.1.23:8000"]
    interfaces["wlan0"] = "172.20.10.2"
    assert addresses.lan_url() == "http://172.20.10.2:8000"


def test_a_laptop_with_no_network_has_no_lan_address(lan, interfaces):
    del interfaces["docker0"], interfaces["tun0"]
    interfaces["wlan0"] = "169.254.3.4"
    assert addresses.lan_url() is None


def test_the_lan_address_is_one_that_is_listened_on(lan, settings):
    settings.TABLETOP_BIND = "10.8.0.2"
    assert addresses.lan_url() == "http://10.8.0.2:8000"
    settings.TABLETOP_BIND = "127.0.0.1"
    assert addresses.lan_url() is None


@pytest.mark.parametrize(
    "host", ["192.168.0.9:8000", "10.1.2.3", "[fd00::1]:80", "laptop", "LAPTOP.local:8000"]
)
def test_private_addresses_and_the_machines_names_need_lan(host, interfaces, request):
    assert not addresses.is_allowed_host(host)
    request.getfixturevalue("lan")
    assert addresses.is_allowed_host(host)


@pytest.mark.parametrize("host", ["", "example.org", "10.0.0.1.example.org", "8.8.8.8", "desk.local", "a b"])
def test_lan_admits_no_other_name(lan, host):
    assert not addresses.is_allowed_host(host)


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://localhost:8001", "localhost:8000", False),
        ("http://localhost", "localhost:8000", False),
        ("http://other.test:8000", "localhost:8000", False),
        ("null", "localhost:8000", False),
        ("", "localhost:8000", False),
        ("http://example.org", "example.org", False),
        ("https://table.test", "table.test", True),
        ("https://table.test", "127.0.0.1:8000", True),
        ("http://table.test", "table.test", False),
        ("https://table.test:444", "table.test", False),
        ("http://table.test:8000", "table.test:8000", True),
    ],
)
def test_an_origin_is_the_sites_own_only_with_scheme_name_and_port(settings, origin, host, is_own):
    settings.TABLETOP_URL = "https://table.test"
    assert addresses.is_own_origin(origin, host) is is_own


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Table.Example.org:443/", "https://table.example.org"),
        ("http://table.example.org:8080", "http://table.example.org:8080"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_a_public_url_is_kept_as_browsers_write_it(typed, origin):
    assert environment.public_origin(typed) == origin


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "a.org",
        "ftp://a.org",
        "https://a.org/x",
        "https://a.org:x",
        "https://u@a.org",
        "https://*",
        "http://[",
    ],
)
def test_a_public_url_must_be_a_bare_web_address(typed):
    with pytest.raises(HostingError, match="--url"):
        environment.public_origin(typed)


def test_extra_hosts_may_be_written_loosely_but_never_as_any_host():
    assert environment.host_names(" A.test:80", "", "http://b.test/", "[::1]") == [
        "a.test",
        "b.test",
        "[::1]",
    ]
    with pytest.raises(HostingError, match="TABLETOP_HOSTS"):
        environment.host_names("*")
