"""SQLite files that hold a copy of the data."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.utils import timezone


class StorageError(Exception):
    """Data cannot be opened, saved or restored. The message names the cause."""


def copy_sqlite(source: sqlite3.Connection, path: Path) -> None:
    """A consistent copy, even while others write: one file, readable by its owner only."""
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def safety_copy_path(label: str) -> Path:
    folder: Path = settings.DATA_DIR / "copies"
    folder.mkdir(exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
