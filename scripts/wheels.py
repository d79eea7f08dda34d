"""Checks that the lock file installs without a compiler on each supported system. It needs no network."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from scripts.run import PURE_PYTHON, PYTHONS, ROOT, uv

PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
OLDEST_MACOS = "11.0"


def gaps(platforms: Iterable[str] = PLATFORMS, excused: Iterable[str] = PURE_PYTHON) -> Iterator[str]:
    """A line for each platform and version of Python on which a package that serving needs has no wheel."""
    with tempfile.TemporaryDirectory() as folder:
        lock = Path(folder, "pylock.toml")
        export = [uv(), "export", "--frozen", "--no-dev", "--no-emit-project", "--output-file", str(lock)]
        export += [f"--no-emit-package={package}" for package in excused]
        subprocess.run(export, cwd=ROOT, check=True, capture_output=True)
        install = [uv(), "pip", "install", "--dry-run", "--offline", "--no-build", "--quiet", "--no-config"]
        install += ["--python", sys.executable, "--target", folder, "--requirements", str(lock)]
        for platform, python in product(platforms, PYTHONS):
            result = subprocess.run(
                [*install, "--python-platform", platform, "--python-version", python],
                env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
                capture_output=True,
                text=True,
            )
            if result.returncode:
                yield f"{platform}, Python {python}: {result.stderr.strip()}"


if __name__ == "__main__":
    if found := list(gaps(sys.argv[1:] or PLATFORMS)):
        sys.exit("\n".join(found))
    print(f"The lock file has wheels for Python {PYTHONS[0]} to {PYTHONS[-1]} on each platform.")
