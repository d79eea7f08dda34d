import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="tabletop-tests-")
os.environ["TABLETOP_DATA"] = _data.name

from tabletop.settings import *  # noqa: E402, F403

SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TABLETOP_RATE_LIMIT = 0
