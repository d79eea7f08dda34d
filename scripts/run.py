"""Sets up .venv from the lock file, then serves or tests. It needs only the standard library."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.request
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

if sys.version_info < (3, 11):  # noqa: UP036  # This file is what an older Python meets first.
    sys.exit("Tabletop needs Python 3.11 or newer; install it from https://www.python.org/downloads/.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PRIVATE_UV = ROOT / ".uv"
USAGE = "Usage: run.py serve [options] | test [pytest options] | bench [options] | screenshots | setup"


def main(command: str = "", *arguments: str) -> None:
    if command not in ("serve", "test", "bench", "screenshots", "setup"):
        sys.exit(USAGE)
    set_up(development=command != "serve")
    if command == "serve":
        become("-m", "tabletop.cli", "serve", *arguments)
    if command == "bench":
        os.chdir(ROOT)
        become("-m", "tests.bench.load", *arguments)
    subprocess.run([PYTHON, ROOT / "scripts" / "chromium.py"])
    if command == "test":
        os.chdir(ROOT)
        become("-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments)
    if command == "screenshots":
        os.chdir(ROOT)
        become("-m", "tests.browser.screenshots")


def set_up(development: bool) -> None:
    """Takes a moment and no network when nothing has changed."""
    # --inexact, so that serving leaves the test tools installed.
    sync = [uv(), "sync", "--frozen", "--inexact", "--quiet", "--dev" if development else "--no-dev"]
    if development or os.environ.get("DATABASE_URL", "").startswith("postgres"):
        sync += ["--extra", "scale"]
    if not PYTHON.exists():
        print("Installing what Tabletop needs into .venv. This happens once.", flush=True)
        sync += ["--python", sys.executable]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    if subprocess.run(sync, cwd=ROOT, env=environment).returncode:
        sys.exit("Setting up failed for the reason above; check the internet connection and run this again.")


def uv() -> str:
    return find_uv() or install_uv()


def find_uv() -> str | None:
    folders = [str(PRIVATE_UV / "bin"), str(PRIVATE_UV / "Scripts"), os.environ.get("PATH", "")]
    return shutil.which("uv", path=os.pathsep.join(folders))


def install_uv() -> str:
    print("Fetching the installer uv into .uv.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        pip = ["-m", "pip"] if find_spec("pip") else [str(download_pip(Path(folder)) / "pip")]
        options = ["--quiet", "--upgrade", "--only-binary=:all:", "--disable-pip-version-check"]
        environment = os.environ | {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
        subprocess.run(
            [sys.executable, *pip, "install", *options, "--target", PRIVATE_UV, "uv"], env=environment
        )
    return find_uv() or cannot_fetch("pip could not install it")


def download_pip(folder: Path) -> Path:
    """Debian's and Ubuntu's Python has neither pip nor ensurepip, but pip runs straight from its wheel."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    locked = next(package for package in packages if package["name"] == "pip")["wheels"][0]
    try:
        with urllib.request.urlopen(locked["url"], timeout=60) as response:
            content = response.read()
    except OSError as error:
        cannot_fetch(str(error))
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != locked["hash"]:
        cannot_fetch("the download does not match the lock file")
    wheel = folder / "pip.whl"
    wheel.write_bytes(content)
    return wheel


def cannot_fetch(reason: str) -> NoReturn:
    sys.exit(
        f"Could not fetch uv ({reason}); check the internet connection, "
        "or install it from https://docs.astral.sh/uv/, and run this again."
    )


def become(*arguments: str) -> NoReturn:
    """Hands this process over to .venv's Python, so that signals and the exit status are its own."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    # Windows has no exec. Ctrl-C reaches the child too, so wait for it to finish.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.run([PYTHON, *arguments]).returncode)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
