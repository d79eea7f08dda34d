"""From the first run to a QR code, and back to the table under a new address."""

import os
import signal
import socket
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, button, fits_the_screen, live, press
from tests.browser.server import Server
from tests.hosting.cloudflared import Cloudflared

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers at 127.0.0.2.")
# This computer too, but not the one address that a shut server listens on.
ELSEWHERE = "127.0.0.2"


def listens_elsewhere(server):
    with socket.socket() as probe:
        return probe.connect_ex((ELSEWHERE, server.port)) == 0


def card(page, name):
    return page.get_by_role("region", name=name)


def test_the_host_lets_the_room_in_and_shuts_it_out_again_with_no_restart(new_page):
    with Server() as server:
        party = Party(server, new_page, "freeform")
        gm, table = party.gm, party.gm.context.new_page()
        live(table.goto(party.table) and table)
        gm.goto(f"{party.table}invite/")
        expect(card(gm, "In this room")).to_contain_text("Nothing is encrypted")
        assert not listens_elsewhere(server)

        press(gm, "Turn on")
        expect(card(gm, "In this room").locator(".tag")).to_have_text("On")
        ana = party.join("Ana", address=server.url.replace("127.0.0.1", ELSEWHERE))
        expect(gm.locator(".page-company")).to_contain_text("Ana")

        press(gm, "Turn off")
        expect(ana.locator(".connection")).not_to_have_attribute("data-state", "live")
        assert not listens_elsewhere(server)
        party.command(table, "roll", expression="1d6")

        press(gm, "Turn on")
        live(ana)
        for page in (gm, table, ana):
            page.goto("about:blank")
        ana.errors.clear()
        server.stop()
        assert not listens_elsewhere(server.start())


def test_the_switch_is_not_for_a_request_that_a_tunnel_brings(new_page):
    with Server() as server:
        party = Party(server, new_page, "freeform")
        gm = party.gm
        gm.goto(f"{party.table}invite/")
        gm.set_extra_http_headers({"X-Forwarded-For": "203.0.113.9"})
        press(gm, "Turn on")
        expect(gm.get_by_text("Only the host can change this")).to_be_visible()
        expect(button(gm, "Turn on")).to_have_count(0)
        assert not listens_elsewhere(server)
        gm.goto("about:blank")


def test_the_invite_page_follows_the_tunnel(new_page, tmp_path):
    program = Cloudflared(tmp_path, "works", "fails", "fails", "works")
    with Server("--tunnel", env=program.env) as server:
        party = Party(server, new_page, "freeform")
        party.gm.goto(f"{party.table}invite/")
        internet = card(party.gm, "Over the internet")
        expect(internet).to_contain_text("https://night-1.trycloudflare.com/join/")
        os.kill(*program.running(), signal.SIGKILL)
        expect(internet).to_contain_text("no <route>")
        expect(internet).to_contain_text("https://night-4.trycloudflare.com/join/")
        expect(internet.locator("svg:not(.icon)")).to_be_visible()
        party.gm.goto("about:blank")


def test_the_whole_party_comes_back_under_a_new_host_name_with_a_tap_each(gather):
    party = gather("freeform")
    phones = {name: party.join(name, phone=True) for name in ("Ana", "Ben", "Cleo")}
    party.gm.goto(f"{party.table}invite/")
    for name, phone in phones.items():
        phone.goto(party.invite.replace("127.0.0.1", "other.test"))
        assert fits_the_screen(phone)
        press(phone, name)
    for waiting in (3, 2, 1):
        expect(button(party.gm, "Let in")).to_have_count(waiting)
        press(party.gm, "Let in")
    for name, phone in phones.items():
        assert "other.test" in live(phone).url
        phone.goto(f"{phone.url}me/")
        expect(phone.get_by_role("heading", level=1)).to_have_text(name)
