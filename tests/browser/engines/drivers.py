"""Firefox and WebKit as the system installs them, driven through Selenium. Nothing is downloaded."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from scripts.run import ROOT

# Where .ci/run puts it, since Debian has no package of it.
GECKODRIVER = ROOT / ".geckodriver" / "bin"
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def needed(engine, *names):
    path = os.pathsep.join([str(GECKODRIVER), os.environ["PATH"]])
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return str(found)
    pytest.skip(f"{engine} TESTS need {names[0]}: see docs/contributors/contributing.md.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("FIREFOX", "firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(needed("FIREFOX", "geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    program = needed("WEBKIT", "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = needed("WEBKIT", "MiniBrowser", *Path("/usr/lib").glob("*/webkit*/MiniBrowser"))
    options.add_argument("--automation")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _virtual_screen():
    command = [needed("WEBKIT", "Xvfb"), "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
