"""The nginx recipe for several processes, in front of two stand-ins that only say which they are."""

import re
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.browser.server import free_port
from tests.hosting.services import nginx_running, recipe_in
from tests.hosting.visitors import PATIENCE


class SaysItsPort(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(str(self.server.server_port).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def reached(tmp_path):
    """Gives the port of the process that a path is sent to."""
    recipe, port = recipe_in("docs/hosts/scaling.md"), free_port()
    with ExitStack() as stack:
        for documented in re.findall(r"127\.0\.0\.1:800\d", recipe):
            process = stack.enter_context(HTTPServer(("127.0.0.1", 0), SaysItsPort))
            threading.Thread(target=process.serve_forever).start()
            stack.callback(process.shutdown)
            recipe = recipe.replace(documented, f"127.0.0.1:{process.server_port}")
        front = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://tabletop; }} }}"
        stack.enter_context(nginx_running(tmp_path, recipe + front))
        opener = build_opener(ProxyHandler({}))
        yield lambda path: opener.open(f"http://127.0.0.1:{port}{path}", timeout=PATIENCE).read()


def test_each_campaign_has_one_process_and_each_process_has_campaigns(reached):
    ways_in = (
        "/c/{}/",
        "/c/{}/socket?after=3",
        "/c/{}/poll",
        "/api/v1/campaigns/{}",
        "/api/v1/campaigns/{}/socket",
    )
    homes = [{reached(way.format(f"campaign{number}")) for way in ways_in} for number in range(30)]
    assert {len(home) for home in homes} == {1}
    assert len(set.union(*homes)) == 2
