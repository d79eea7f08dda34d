"""One real server, met through the documented nginx recipe and by clients that ask too much."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.browser.server import Server, free_port
from tests.hosting.services import nginx_running, recipe_in
from tests.hosting.visitors import PATIENCE, Program, until

NAME = "table.example.org"
MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def server():
    with Server("--url", f"https://{NAME}") as running:
        yield running


@pytest.fixture(scope="module")
def gm(server):
    return Program(server, server.token("Gwen"))


@pytest.fixture
def campaign(gm):
    return gm.call("/campaigns", {"name": "The Long Thaw", "game": "freeform"})


@pytest.fixture(scope="module")
def nginx(server):
    """The recipe's text, with only its ports and files moved."""
    if not shutil.which("openssl"):
        pytest.skip("THE PROXY TESTS need openssl: apt-get install openssl.")
    folder, port = server.folder, free_port()
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem"
    names = f"-out fullchain.pem -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    subprocess.run(f"{certify} {names}".split(), cwd=folder, check=True, capture_output=True)
    recipe = recipe_in("docs/hosts/hosting.md")
    for documented, ours in {
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "127.0.0.1:8000;": f"127.0.0.1:{server.port};",
        f"/etc/letsencrypt/live/{NAME}/": f"{folder}/",
        "/var/log/nginx/": f"{folder}/",
    }.items():
        assert documented in recipe
        recipe = recipe.replace(documented, ours)
    with nginx_running(folder, recipe):
        yield port


class Outsider:
    """A browser that comes through nginx, from a loopback address of its own."""

    def __init__(self, server, port, address):
        self._trust = ssl.create_default_context(cafile=server.folder / "fullchain.pem")
        self._port, self._address = port, address
        self.cookies = {}

    def _dial(self):
        return socket.create_connection(("127.0.0.1", self._port), PATIENCE, (self._address, 0))

    def _cookie(self):
        return {"Cookie": "; ".join(line.partition(";")[0] for line in self.cookies.values())}

    def open(self, path, body=None, headers=()):
        with closing(HTTPConnection(NAME)) as connection:
            connection.sock = self._trust.wrap_socket(self._dial(), server_hostname=NAME)
            headers = {"Origin": f"https://{NAME}", **self._cookie(), **dict(headers)}
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        self.cookies |= {line.partition("=")[0]: line for line in response.headers.get_all("Set-Cookie", [])}
        return response

    def submit(self, path, headers=(), **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(path).text)[1]
        headers = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        return self.open(path, urlencode(form | {"csrfmiddlewaretoken": token}), headers)

    def socket(self, path):
        settings = {"origin": f"https://{NAME}", "additional_headers": self._cookie()}
        return connect(f"wss://{NAME}{path}", sock=self._dial(), ssl=self._trust, **settings)


def say(id, text="Hello"):
    return json.dumps({"id": str(id), "move": "say", "args": {"text": text}})


def test_a_player_joins_and_plays_through_nginx_and_no_log_has_the_invite(server, nginx, campaign):
    ana = Outsider(server, nginx, "127.0.0.2")
    assert ana.submit(f"/join/{campaign['invite']}/", name="Ana").status == 302
    secure = {name.partition("_")[0] for name, line in ana.cookies.items() if "Secure" in line}
    assert secure >= {"sessionid", "csrftoken"}
    page = ana.open(f"/c/{campaign['id']}/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    link = json.loads(re.search(r'<script id="link"[^>]*>(.*?)</script>', page.text)[1])
    query = urlencode({name: link[name] for name in ("screen", "after", "epoch", "build")})
    with ana.socket(f"/c/{campaign['id']}/socket?{query}") as line:
        until(line, "ready")
        line.send(say(1, "Through the proxy"))
        assert "Through the proxy" in str(until(line, "reply"))

    assert ana.open("/api/v1/campaigns", b" " * 11 * MEGABYTE).status == 401
    with suppress(OSError):
        ana.open(f"/join/{campaign['invite']}/", b"", {"Content-Length": str(13 * MEGABYTE)})
    logs = server.output() + "".join(path.read_text() for path in server.folder.glob("*.log"))
    assert campaign["invite"] not in logs


def test_wrong_passwords_lock_out_the_visitor_and_not_everyone_behind_nginx(server, nginx):
    def guess(address, claim):
        visitor = Outsider(server, nginx, address)
        return visitor.submit("/sign-in/", {"X-Forwarded-For": claim}, username="Gwen", password="no").status

    assert [guess("127.0.0.3", f"127.0.1.{number}") for number in range(5)] == [200, 200, 200, 200, 429]
    assert guess("127.0.0.4", "127.0.0.3") == 200


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("extra", "status"), [(b"", 401), (b" ", 413)])
def test_a_body_may_have_12_mb_and_no_more(server, chunked, extra, status):
    pieces = [*[b" " * MEGABYTE] * 12, extra]
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request("POST", "/api/v1/campaigns", iter(pieces) if chunked else b"".join(pieces))
        response = connection.getresponse()
        assert response.status == status
        assert ("limit of 12 MB" in json.load(response)["error"]["message"]) is (status == 413)


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as visitor:
        visitor.sendall(b"POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 100000000\r\n\r\n")
        assert visitor.recv(1000).startswith(b"HTTP/1.1 413")


def test_a_socket_that_is_not_read_is_closed_while_its_table_plays_on(server, gm, campaign):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    url = f"ws://127.0.0.1:{server.port}/api/v1/campaigns/{campaign['id']}/socket"
    with connect(url, sock=narrow, additional_headers=gm.headers, max_queue=1) as deaf:
        until(deaf, "ready")
        # A refusal repeats the id, which is the cheapest way to be sent more than the system will hold.
        for _ in range(80):
            deaf.send(say("x" * 200_000))
        with gm.socket(campaign["id"]) as other:
            other.send(say(1))
            assert "error" not in until(other, "reply")[-1]
        with pytest.raises(ConnectionClosed) as closed:
            [deaf.recv(PATIENCE) for _ in range(80)]
    assert closed.value.rcvd.code == 4008


def test_a_flood_of_messages_is_answered_in_full_and_in_order(gm, campaign):
    with gm.socket(campaign["id"]) as line:
        for id in range(500):
            line.send(json.dumps({"id": id}))
        assert [until(line, "reply")[-1]["id"] for _ in range(500)] == list(range(500))


def test_a_flood_of_joins_fills_the_table_and_no_more(server, campaign):
    def join(number):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
            body = json.dumps({"name": f"Guest {number}"})
            connection.request("POST", f"/api/v1/invites/{campaign['invite']}/join", body)
            return connection.getresponse().status

    with ThreadPoolExecutor(20) as crowd:
        assert sorted(crowd.map(join, range(60))) == [200] * 49 + [422] * 11
