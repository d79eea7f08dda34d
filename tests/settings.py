"""The real settings, with a throwaway data folder and nothing slow."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="tabletop-tests-", ignore_cleanup_errors=True)
for _name in [name for name in os.environ if name.startswith("TABLETOP_")]:
    del os.environ[_name]
os.environ.update(TABLETOP_DATA=_data.name, TABLETOP_HOSTS="table.test,other.test", TABLETOP_RATE_LIMIT="0")

from tabletop.settings import *  # noqa: E402, F403
from tabletop.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because threads sharing a database in memory fail where real ones would wait.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
