"""Sets up .venv from the lock file, then serves or tests. It needs only the standard library."""

import hashlib
import os
import platform
import re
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
USAGE = (
    "Usage: run.py serve [options] | test [--all] [pytest options] | bench [options] | screenshots | setup"
)

# The versions for which scripts/wheels.py checks the lock file.
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# Packages that have no wheel for some systems, and the settings with which they build without a compiler.
PURE_PYTHON = {"autobahn": {"AUTOBAHN_USE_NVX": "0"}}

INTEL_MAC = (
    "Tabletop cannot be served from an Intel Mac: libraries that it needs no longer support them. "
    "Serve it from another computer, and play in this one's browser. "
    "If this Mac has Apple silicon, this Python is an Intel one: install it again from "
    "https://www.python.org/downloads/."
)
OTHER_PYTHON = (
    f"Use a 64-bit Python from {PYTHONS[0]} to {PYTHONS[-1]} on Windows, Linux or a Mac with Apple silicon, "
    "and delete .venv before you run this again"
)
# What an installer prints, and what that means. A failed build or download may have any cause above it.
CAUSES = (
    (
        r"no space left|not enough space|quota exceeded",
        "the disk is full. Make room for about 500 MB, and run this again",
    ),
    (
        r"certificate|unknownissuer",
        "the download server's certificate is not trusted. Check this computer's date. "
        "If a proxy inspects your traffic, set SSL_CERT_FILE to its certificate",
    ),
    (
        r"hash mismatch|does not match the lock",
        "a download does not match the lock file. Run this again, on another network if it keeps happening",
    ),
    (
        r"dns error|name resolution|not known|getaddrinfo|connection (refused|reset)|tcp connect error|"
        r"timed out|unreachable|network connectivity|failed to establish|proxyerror|tunnel error",
        "the packages could not be downloaded. Check the internet connection or proxy, and run this again",
    ),
    (
        r"http status|http error",
        "the package server refused a download. Run this again later, or on another network",
    ),
    (
        r"used by another process",
        "a file in .venv is in use. Stop any Tabletop that is running from this folder, and run this again",
    ),
    (
        r"permission denied|access is denied|read-only file system",
        "it may not write to the folder named above. Move Tabletop to a folder of your own",
    ),
    (
        r"visual c\+\+|xcrun|compiler|\b(cargo|rustc?)\b|'[^' ]*(gcc|\bcc|clang)'|python\.h",
        f"a package has no wheel for this system, and there is no compiler to build it. {OTHER_PYTHON}",
    ),
    (
        r"no binary distribution|wheel for the current platform|no matching distribution",
        f"a package has no wheel for this system. {OTHER_PYTHON}",
    ),
    (
        r"failed to build",
        f"a package has no wheel for this system, and building it failed. {OTHER_PYTHON}",
    ),
)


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
        quick = [] if "--all" in arguments else ["--quick"]
        given = [argument for argument in arguments if argument != "--all"]
        become("-m", "pytest", "--numprocesses=2", "--dist=worksteal", *quick, *given)
    if command == "screenshots":
        os.chdir(ROOT)
        become("-m", "tests.browser.screenshots")


def set_up(development: bool) -> None:
    """Takes a moment and no network when nothing has changed."""
    if is_intel_mac() and not PYTHON.exists():
        sys.exit(INTEL_MAC)
    # --inexact, so that serving leaves the test tools installed.
    sync = [uv(), "sync", "--frozen", "--inexact", "--quiet", "--dev" if development else "--no-dev"]
    if development or os.environ.get("DATABASE_URL", "").startswith("postgres"):
        sync += ["--extra", "scale"]
    if not PYTHON.exists():
        print("Installing what Tabletop needs into .venv. This happens once.", flush=True)
        sync += ["--python", sys.executable]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    for settings in PURE_PYTHON.values():
        environment |= settings
    if complaint := install(sync, environment):
        sys.exit(INTEL_MAC if is_intel_mac() else f"Setting up failed: {cause_of(complaint)}.")


def is_intel_mac() -> bool:
    return platform.system() == "Darwin" and platform.machine() == "x86_64"


def install(command: list[str], environment: dict[str, str]) -> str:
    """Runs an installer and passes on what it says. Returns that too if it failed, and otherwise nothing."""
    result = subprocess.run(
        command, cwd=ROOT, env=environment, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    )
    print(result.stderr, end="", file=sys.stderr, flush=True)
    return f"{result.stderr} (exit status {result.returncode})" if result.returncode else ""


def cause_of(complaint: str) -> str:
    # uv wraps its lines, and rules their left edge.
    words = " ".join(complaint.replace("│", " ").split())
    for signs, cause in CAUSES:
        if re.search(signs, words, re.IGNORECASE):
            return cause
    return "the reason is above"


def uv() -> str:
    return find_uv() or install_uv()


def find_uv() -> str | None:
    folders = [str(PRIVATE_UV / "bin"), str(PRIVATE_UV / "Scripts"), os.environ.get("PATH", "")]
    return shutil.which("uv", path=os.pathsep.join(folders))


def install_uv() -> str:
    print("Fetching the installer uv into .uv.", flush=True)
    options = ["--quiet", "--upgrade", "--only-binary=:all:", "--disable-pip-version-check"]
    environment = os.environ | {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
    try:
        with tempfile.TemporaryDirectory() as folder:
            pip = ["-m", "pip"] if find_spec("pip") else [str(download_pip(Path(folder)) / "pip")]
            command = [sys.executable, *pip, "install", *options, "--target", str(PRIVATE_UV), "uv"]
            complaint = install(command, environment)
    except OSError as error:
        complaint = str(error)
        print(complaint, file=sys.stderr)
    return find_uv() or sys.exit(
        f"Could not fetch uv: {cause_of(complaint)}. You can also install it from https://docs.astral.sh/uv/."
    )


def download_pip(folder: Path) -> Path:
    """Debian's and Ubuntu's Python has neither pip nor ensurepip, but pip runs straight from its wheel."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    locked = next(package for package in packages if package["name"] == "pip")["wheels"][0]
    with urllib.request.urlopen(locked["url"], timeout=60) as response:
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != locked["hash"]:
        raise OSError("The download of pip does not match the lock file.")
    wheel = folder / "pip.whl"
    wheel.write_bytes(content)
    return wheel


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
