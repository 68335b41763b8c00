"""Django's description of the database, from DATABASE_URL."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_OPTIONS = {
    # The write lock is taken when a transaction starts, the one moment SQLite will wait for it.
    "transaction_mode": "IMMEDIATE",
    "timeout": 60,
    # FULL: a round that was acknowledged survives a power cut too.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}


def database_settings(url: str, data_folder: Path) -> dict[str, Any]:
    scheme = url.partition("://")[0]
    database: dict[str, Any]
    if not url:
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": data_folder / "palace.sqlite3"}
    elif scheme in ("sqlite", "postgres", "postgresql"):
        database = _parse(url)
    else:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite:///.")
    if scheme.startswith("postgres"):
        if not find_spec("psycopg"):
            raise ImproperlyConfigured(
                'PostgreSQL needs the "postgres" extra. In the checkout, run: '
                '.venv/bin/pip install --editable ".[postgres]"'
            )
        options = {"connect_timeout": 5, **database.get("OPTIONS", {})}
    else:
        options = SQLITE_OPTIONS
    return {**database, "OPTIONS": options, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _parse(url: str) -> dict[str, Any]:
    try:
        return dict(environ.Env.db_url_config(url))
    except ValueError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL is not of the form postgres://USER:PASSWORD@HOST:PORT/NAME. "
            "Percent-encode any @ : / or # in the password."
        ) from error
