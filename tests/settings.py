"""The real settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["PALACE_DATA_DIR"] = tempfile.mkdtemp(prefix="palace-tests-")
atexit.register(shutil.rmtree, os.environ["PALACE_DATA_DIR"], ignore_errors=True)
# Whatever the developer's shell points at is left alone.
os.environ["DATABASE_URL"] = os.environ.get("PALACE_TEST_DATABASE_URL", "")
os.environ.pop("REDIS_URL", None)
os.environ.pop("PALACE_PUBLIC_URL", None)

from palace_site.settings import *  # noqa: F403
from palace_site.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, unlike the default in memory, locks between threads as the real database does.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS_ON = False
WHITENOISE_AUTOREFRESH = True  # spares each test client an index of every static file
