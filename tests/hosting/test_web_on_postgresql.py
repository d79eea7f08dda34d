import os
import subprocess
import sys
from pathlib import Path

from tests.hosting.services import PostgreSQL

# These use no database.
LEFT_OUT = ["--ignore=tests/web/test_odds_worker.py", "--ignore=tests/web/test_roll_command.py"]


def test_the_web_tests_pass_on_postgresql():
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    with PostgreSQL() as postgresql:
        result = subprocess.run(
            [
                sys.executable,
                "-m",
                "pytest",
                "tests/web",
                *LEFT_OUT,
                "--ds=tests.settings",
                "-q",
                "--tb=short",
                "-pno:cacheprovider",
            ],
            env=inherited | {"DATABASE_URL": postgresql.url},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
        )
    assert result.returncode == 0, result.stdout[-20_000:] + result.stderr[-2_000:]
