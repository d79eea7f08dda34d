import argparse
import os
import sys
import webbrowser
from contextlib import ExitStack
from threading import Thread

from django.conf import settings

from tabletop.hosting import addresses, listening, scaling
from tabletop.hosting.backups import automatic
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.environment import host_names, public_origin, url_host
from tabletop.hosting.problems import HostingError
from tabletop.hosting.room import EVERY_ADDRESS, THIS_COMPUTER
from tabletop.hosting.startup import start_django
from tabletop.hosting.tunnel import find_program, tunnel


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    if options.url is not None:
        os.environ["TABLETOP_URL"] = public_origin(options.url)
    if options.tunnel and os.environ.get("TABLETOP_URL"):
        raise HostingError("--tunnel gets its own address; leave out --url, and unset TABLETOP_URL.")
    cloudflared = find_program() if options.tunnel else None
    host = options.host or (EVERY_ADDRESS if options.lan else THIS_COMPUTER)
    address, port = listening.try_address(host, options.port)
    names = host_names(url_host(options.host or ""), *os.environ.get("TABLETOP_HOSTS", "").split(","))
    os.environ.update(
        TABLETOP_BIND=address,
        TABLETOP_PORT=str(port),
        TABLETOP_LAN=str(options.lan),
        TABLETOP_TUNNEL=str(options.tunnel),
        TABLETOP_HOSTS=",".join(names),
    )
    listening.install_event_loop()
    start_django(serving=True)
    scaling.join_the_others()

    # Models load only once Django has started, and Daphne must find the event loop installed.
    from tabletop.accounts.setup import first_run_path
    from tabletop.archives import housekeeping
    from tabletop.hosting.server import serve

    first_run = first_run_path()
    has_room_switch = not (options.lan or options.host or settings.TABLETOP_REDIS_URL)
    welcome = _welcome(first_run, has_room_switch=has_room_switch)
    automatic.start()
    housekeeping.start()
    with ExitStack() as running:

        def when_ready() -> None:
            _tell(welcome)
            if cloudflared:
                running.enter_context(tunnel.kept_open(cloudflared, addresses.local_url(), _tell))
            if first_run and not options.no_browser:
                _open_in_browser(addresses.local_url() + first_run)

        serve(address, port, when_ready, has_room_switch=has_room_switch)
    return 0


def _tell(text: str) -> None:
    print(text, flush=True)


def _open_in_browser(url: str) -> None:
    """Only for a person at this computer. With no desktop, Python would start a text browser."""
    has_desktop = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_desktop and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tabletop serve", description="Run the table until Ctrl-C.")
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, or all with --lan)")
    parser.add_argument("--port", type=_port, default=8000, help="the port to listen on (default: 8000)")
    parser.add_argument("--lan", action="store_true", help="let phones and computers on your network join")
    parser.add_argument("--url", help="the public address, behind a proxy or tunnel")
    parser.add_argument("--tunnel", action="store_true", help="get a public address, by running cloudflared")
    parser.add_argument("--no-browser", action="store_true", help="do not open the first-run link")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("give a number up to 65535, such as 8000")
    return int(text)


def _welcome(first_run: str | None, *, has_room_switch: bool) -> str:
    room = "off; start with --lan to let phones on your network join"
    if has_room_switch:
        room = "off; turn it on from your campaign's invite page, or start with --lan"
    if settings.TABLETOP_LAN:
        room = " or ".join(addresses.lan_urls()) or "no network found; connect to Wi-Fi and leave --host out"
    lines = [
        "Tabletop is running. Press Ctrl-C to stop it.",
        "",
        f"  On this computer   {addresses.local_url()}",
        f"  In this room       {room}",
    ]
    if public := addresses.public_url():
        lines.append(f"  Over the internet  {public}")
    elif settings.TABLETOP_TUNNEL:
        lines.append("  Over the internet  opening a tunnel")
    lines.append(f"  Data folder        {settings.DATA_DIR}")
    if Installation.current().database is None:
        lines.append("  Backups            PostgreSQL is NOT in the daily backup; use pg_dump")
    if first_run:
        lines += ["", "Open this link to create your account. It works once:", ""]
        lines.append(f"  {addresses.local_url()}{first_run}")
        # A server with no screen is set up from another device.
        if elsewhere := public or addresses.lan_url():
            lines.append(f"  {elsewhere}{first_run}  (from another device)")
    return "\n".join([*lines, ""])
