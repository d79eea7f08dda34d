"""Finds a browser for the tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

# The headless shell comes first, since it opens a page with much less work.
NAMES = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
]


def on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def find(playwright: Playwright) -> str | None:
    downloaded = playwright.chromium.executable_path
    return on_path() or (downloaded if Path(downloaded).exists() else None)


def install() -> None:
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"])
        for package in NAMES[:2]:
            command = ["apt-get", "install", "-qq", "--no-install-recommends", package, "fonts-dejavu-core"]
            if subprocess.run(command, env=unattended).returncode == 0:
                break
    if not on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])


if __name__ == "__main__" and not on_path():
    with sync_playwright() as driver:
        found = find(driver)
    if not found:
        print("Installing Chromium for the browser tests.", flush=True)
        install()
