import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from rules.registry import GAMES
from scripts import run, wheels
from tests.browser.server import Server


def test_the_wheel_serves_pages_and_static_files_outside_the_checkout(tmp_path, pytestconfig):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True)
    home = tmp_path / "venv"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(paths["purelib"])
    # This lends the dependencies without a download. It does not lend the checkout: .pth files do not chain.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = (Path(paths["scripts"], "python"), "-I")
    where = "import rules, tabletop; print(rules.__file__, tabletop.__file__, sep='\\n')"
    found = subprocess.check_output([*python, "-c", where], text=True).splitlines()
    assert [Path(file).is_relative_to(home) for file in found] == [True, True]

    fetch = build_opener(ProxyHandler({})).open
    with Server(command=(*python, "-m", "tabletop.cli")) as server:
        assets = re.findall(r'"(/static/[^"#]+)', fetch(server.setup_link).read().decode())
        assert any(asset.endswith("/css/base.css") for asset in assets)
        assert all(fetch(server.url + asset).read() for asset in assets)
        assert "Warning" not in server.output()


def test_the_import_contract_covers_every_registered_game(pytestconfig):
    root = pytestconfig.rootpath
    contracts = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    protected = next(contract for contract in contracts if contract["type"] == "protected")
    homes = {".".join(game.pc.__module__.split(".")[:2]) for game in GAMES.values()}
    assert set(protected["protected_modules"]) == homes


needs_uv = pytest.mark.skipif(run.find_uv() is None, reason="It needs uv: run scripts/test.")


@needs_uv
def test_the_wheel_check_names_a_platform_that_lacks_one():
    found = list(wheels.gaps(["x86_64-apple-darwin"]))
    assert len(found) == len(run.PYTHONS)
    assert "no binary distribution" in found[0]


@needs_uv
def test_the_wheel_check_excuses_only_what_builds_without_a_compiler():
    assert list(wheels.gaps(["aarch64-apple-darwin"])) == []
    assert "autobahn" in next(wheels.gaps(["aarch64-apple-darwin"], excused=[]))


@pytest.fixture
def installer(tmp_path, monkeypatch):
    """Puts a Python script in uv's place, on a Linux machine with no .venv. The script is named `sync`."""
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "uv", lambda: sys.executable)
    monkeypatch.setattr("platform.system", lambda: "Linux")
    return tmp_path / "sync"


def test_autobahn_is_built_without_its_compiled_part(installer):
    installer.write_text("import os; open('told', 'w').write(os.environ['AUTOBAHN_USE_NVX'])")
    run.set_up(development=False)
    assert (installer.parent / "told").read_text() == "0"


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("Failed to build `autobahn`: [Errno 2] No such file or directory: 'gcc'", "no compiler"),
        ("Failed to build `ujson`: Microsoft Visual C++ 14.0 or greater is required", "no compiler"),
        ("Failed to build `cbor2`: can't find Rust compiler", "no compiler"),
        ("Failed to build `pillow`: The headers could not be found for jpeg", "building it failed"),
        (
            "it doesn't have a source distribution or wheel for the current platform",
            "no wheel for this system.",
        ),
        (
            "Failed to download and build `autobahn`: tcp connect error: Connection refused",
            "internet connection",
        ),
        ("Failed to download `django`: dns error", "internet connection"),
        ("Failed to download `django`: invalid peer certificate: UnknownIssuer", "certificate"),
        ("Failed to download `django`: HTTP status server error (503)", "refused a download"),
        ("Failed to download `django`: Hash mismatch for `django`", "does not match the lock file"),
        ("Failed to build `autobahn`: No space\nleft on device (os error 28)", "disk is full"),
        ("failed to create directory `.venv`: Permission denied (os error 13)", "may not write"),
        ("it is being used by another process. (os error 32)", "in use"),
        ("Failed to parse `uv.lock`", "the reason is above"),
    ],
)
def test_a_failed_set_up_names_its_cause_under_what_the_installer_said(installer, capsys, printed, cause):
    installer.write_text(f"import sys; sys.exit({printed!r})")
    with pytest.raises(SystemExit, match=re.escape(cause)):
        run.set_up(development=False)
    assert printed in capsys.readouterr().err.replace("\r", "")


def test_an_intel_mac_is_told_before_anything_is_fetched(installer, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    installer.write_text("open('fetched', 'w')")
    with pytest.raises(SystemExit, match="Intel Mac"):
        run.set_up(development=False)
    assert not (installer.parent / "fetched").exists()
