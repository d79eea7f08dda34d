import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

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
        assert "/static/css/base.css" in assets
        assert all(fetch(server.url + asset).read() for asset in assets)
        assert "Warning" not in server.output()


def test_the_import_contract_covers_every_registered_game(pytestconfig):
    root = pytestconfig.rootpath
    contracts = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    protected = next(contract for contract in contracts if contract["type"] == "protected")
    imported = re.findall(r"^from rules\.(\w+)", (root / "rules/registry.py").read_text(), re.MULTILINE)
    games = {name for name in imported if (root / "rules" / name).is_dir()} - {"common", "dice"}
    assert set(protected["protected_modules"]) == {f"rules.{name}" for name in games}
