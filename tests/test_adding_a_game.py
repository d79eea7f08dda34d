"""Follows the guide to adding a game, and each released version of it, in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "docs/contributors/adding-a-game.md", *sorted(ROOT.glob("tests/released/example-game-*.md"))]
# A line that names a file, and the block under it.
STEP = re.compile(r"^[^\n`]*`([\w/]+\.\w+)`[^\n`]*:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.stem)
def test_the_page_makes_a_game_that_passes_the_shared_tests(tmp_path, source):
    page = source.read_text(encoding="utf-8")
    for folder in ("docs", "rules", "scripts", "static", "tabletop", "templates", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for path, text in STEP.findall(page):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write(text)

    arguments = re.search(r"^scripts/test (.+)$", page, re.MULTILINE)[1].split()
    if source.parent.name == "released":
        # That page offered Dare to a character with no Nerve. The game must work as it did, not better.
        arguments[-1] += " and not buttons_are_accepted"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-rA",
            "--tb=short",
            "--ds=tests.settings",
            "--ignore=tests/browser",
            *arguments,
        ],
        cwd=tmp_path,
        env=environment | {"HARNESS_EVENINGS": "1", "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-6000:]
    passed = " ".join(line for line in run.stdout.splitlines() if line.startswith("PASSED"))
    for test in ("test_only_a_failure_costs_nerve", "nothing_leaks", "test_samples", "reference"):
        assert test in passed
