"""Backups.

A backup is a SQLite database of the site's own tables, whichever database the site runs on, plus
the table `palace_backup`. So the migrations that upgrade a site also open every older backup.
"""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from palace_site.storage import disk
from palace_site.storage.files import StorageError, copy_sqlite, draft_in
from palace_site.storage.rows import attached, replace_rows

FORMAT = "palace-backup/1"


def back_up(path: Path) -> None:
    """Write everything to `path`, which appears only once it is whole."""
    try:
        with draft_in(path.parent) as draft:
            if connection.vendor == "sqlite":
                connection.ensure_connection()
                copy_sqlite(connection.connection, draft)
            else:
                draft.touch(mode=0o600)
                _migrate_file(draft)
                with attached(draft) as alias:
                    replace_rows(DEFAULT_DB_ALIAS, alias)
            _label(draft)
            draft.replace(path)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot write {path}: {cause}.") from error


@dataclass(frozen=True)
class Backup:
    """One that was checked, and copied to be brought up to this version."""

    copy: Path
    secret_key: str | None  # that its sessions were signed with

    def restore(self) -> None:
        """Replace all of the site's data."""
        try:
            with attached(self.copy) as alias:
                replace_rows(alias, DEFAULT_DB_ALIAS)
        except DatabaseError as error:
            raise StorageError(f"Nothing was restored: {error}") from error


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    """A backup, or a plain copy of a site's SQLite database. The site's own is not touched."""
    with draft_in(settings.DATA_DIR) as copy:
        secret_key = _read(path, copy)
        _migrate_file(copy)
        yield Backup(copy, secret_key)


def _fault(database: sqlite3.Connection) -> str | None:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    return None if verdict == "ok" else " ".join(verdict.split())


def _label(path: Path) -> None:
    with closing(sqlite3.connect(path)) as backup:
        if fault := _fault(backup):  # a bad backup must not take the place of a good one
            raise sqlite3.DatabaseError(f"the site's database is damaged ({fault})")
        backup.execute("PRAGMA journal_mode=DELETE")
        backup.execute("DROP TABLE IF EXISTS palace_backup")
        backup.execute("CREATE TABLE palace_backup (format TEXT, secret_key TEXT)")
        backup.execute("INSERT INTO palace_backup VALUES (?, ?)", (FORMAT, settings.SECRET_KEY))
        backup.commit()


def _read(path: Path, copy: Path) -> str | None:
    """Check the file, copy it to where it can be migrated, and give its secret key."""
    if not path.is_file():
        raise StorageError(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as backup:
            if fault := _fault(backup):
                raise sqlite3.DatabaseError(fault)
            tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "games_group"} <= tables:
                raise sqlite3.DatabaseError("it lacks Palace's tables")
            copy_sqlite(backup, copy)
            if "palace_backup" not in tables:
                return None
            label, secret_key = backup.execute("SELECT * FROM palace_backup").fetchone()[:2]
    except sqlite3.Error as error:
        if disk.is_to_blame(error):
            raise StorageError(
                f"There is no room in {settings.DATA_DIR} to open {path}."
            ) from error
        raise StorageError(f"{path} is not a whole Palace backup: {error}.") from error
    if label != FORMAT:
        raise StorageError(f"{path} is in the format {label}. Upgrade Palace to open it.")
    return str(secret_key)


def _migrate_file(path: Path) -> None:
    """In a process whose only database is the file, so that no migration can touch the site's."""
    site = {"DATABASE_URL": f"sqlite:///{quote(str(path))}", "PALACE_DATA_DIR": str(path.parent)}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "palace_site", "migrate"],
        env=os.environ | site,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise StorageError(done.stderr.strip().rpartition("\n")[2].removeprefix("palace: "))
