import asyncio
import sys

import pytest

from tabletop.hosting import environment, visitors
from tabletop.hosting.problems import HostingError
from tests.hosting.test_commands import run

URL = "https://table.test"


@pytest.mark.parametrize(
    ("url", "proxies", "peer", "forwarded", "address"),
    [
        ("", "", "127.0.0.1", "203.0.113.7", "127.0.0.1"),
        (URL, "", "127.0.0.1", "203.0.113.7", "203.0.113.7"),
        (URL, "", "::ffff:127.0.0.1", "198.51.100.1, 203.0.113.7", "203.0.113.7"),
        (URL, "", "192.168.1.9", "203.0.113.7", "192.168.1.9"),
        (URL, "", "127.0.0.1", "203.0.113.7, unknown", "127.0.0.1"),
        (URL, "", "127.0.0.1", "", "127.0.0.1"),
        (URL, "", "::1", "2600:1:2:3:4:5:6:7", "2600:1:2:3::"),
        (URL, "none", "127.0.0.1", "203.0.113.7", "127.0.0.1"),
        (URL, "10.0.0.0/8", "10.0.0.5", "198.51.100.1, 203.0.113.7, 10.0.0.6", "203.0.113.7"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_proxy(settings, url, proxies, peer, forwarded, address):
    settings.TABLETOP_PROXIES = environment.proxies(proxies, bool(url))
    assert visitors.visitor(peer, forwarded) == address


def test_proxies_must_be_addresses():
    with pytest.raises(HostingError, match="TABLETOP_PROXIES"):
        environment.proxies("nginx", URL)


def test_one_address_has_a_few_requests_at_work_and_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(visitors, "TURN_SECONDS", 3600)
    begun = []

    async def crowd():
        finish = asyncio.Event()

        async def application(scope, receive, send):
            await receive()
            begun.append(scope["client"][0])
            await finish.wait()

        async def receive():
            return {"type": "http.request"}

        guarded = visitors.taking_turns(application)
        scopes = [{"client": (peer, 1), "headers": []} for peer in ["127.0.0.2"] * 20 + ["127.0.0.3"]]
        requests = asyncio.gather(*(guarded(scope, receive, None) for scope in scopes))
        await asyncio.sleep(0)
        assert begun == ["127.0.0.2"] * visitors.AT_ONCE + ["127.0.0.3"]
        finish.set()
        await requests

    asyncio.run(crowd())
    assert len(begun) == 21


def test_the_deployment_check_is_clean_with_an_https_url(tmp_path, pytestconfig):
    check = (pytestconfig.rootpath / "manage.py", "check", "--deploy", "--fail-level", "WARNING")
    result = run(tmp_path, sys.executable, *check, TABLETOP_URL=URL)
    assert result.returncode == 0, result.stderr
