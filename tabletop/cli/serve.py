import argparse
import os

from django.conf import settings

from tabletop.hosting import addresses, listening, scaling
from tabletop.hosting.backups import automatic
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.environment import host_names, public_origin, url_host
from tabletop.hosting.startup import start_django


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    if options.url is not None:
        os.environ["TABLETOP_URL"] = public_origin(options.url)
    host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    address, port = listening.try_address(host, options.port)
    names = host_names(url_host(options.host or ""), *os.environ.get("TABLETOP_HOSTS", "").split(","))
    os.environ.update(
        TABLETOP_BIND=address,
        TABLETOP_PORT=str(port),
        TABLETOP_LAN=str(options.lan),
        TABLETOP_HOSTS=",".join(names),
    )
    listening.install_event_loop()
    start_django()
    scaling.join_the_others()

    from tabletop.archives import housekeeping  # Models load only once Django has started.
    from tabletop.hosting.server import serve  # Daphne must find the event loop installed.

    welcome = _welcome()
    automatic.start()
    housekeeping.start()
    serve(address, port, when_ready=lambda: print(welcome, flush=True))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tabletop serve", description="Run the table until Ctrl-C.")
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, or all with --lan)")
    parser.add_argument("--port", type=_port, default=8000, help="the port to listen on (default: 8000)")
    parser.add_argument("--lan", action="store_true", help="let phones and computers on your network join")
    parser.add_argument("--url", help="the public address, behind a proxy or tunnel")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("give a number up to 65535, such as 8000")
    return int(text)


def _welcome() -> str:
    from tabletop.accounts.setup import first_run_path  # Models load only once Django has started.

    room = "off; start with --lan to let phones on your network join"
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
    lines.append(f"  Data folder        {settings.DATA_DIR}")
    if Installation.current().database is None:
        lines.append("  Backups            PostgreSQL is NOT in the daily backup; use pg_dump")
    if path := first_run_path():
        lines += ["", "Open this link to create your account. It works once:", ""]
        lines.append(f"  {addresses.local_url()}{path}")
        # A server with no screen is set up from another device.
        if elsewhere := public or addresses.lan_url():
            lines.append(f"  {elsewhere}{path}  (from another device)")
    return "\n".join([*lines, ""])
