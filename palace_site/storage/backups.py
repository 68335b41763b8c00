"""Backups.

A backup is a SQLite database of the site's own tables, whichever database the site runs on, plus
the table `palace_backup`. So the migrations that upgrade a site also open every older backup.
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from palace_site.storage.files import StorageError, copy_sqlite
from palace_site.storage.rows import attached, replace_rows

FORMAT = "palace-backup/1"


def back_up(path: Path) -> None:
    """Write everything to `path`, which appears only once it is whole."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".palace-") as folder:
            draft = Path(folder, "backup.sqlite3")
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


def restore(path: Path) -> str | None:
    """Replace all data with that of a backup, or of a plain copy of a site's SQLite database.

    Gives the secret key that a backup's sessions were signed with.
    """
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder, "backup.sqlite3")
        secret_key = _read(path, copy)
        _migrate_file(copy)
        try:
            with attached(copy) as alias:
                replace_rows(alias, DEFAULT_DB_ALIAS)
        except DatabaseError as error:
            raise StorageError(f"Nothing was restored: {error}") from error
    return secret_key


def _label(path: Path) -> None:
    with closing(sqlite3.connect(path)) as backup:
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
            (verdict,) = backup.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "games_group"} <= tables:
                raise sqlite3.DatabaseError("it lacks Palace's tables")
            copy_sqlite(backup, copy)
            if "palace_backup" not in tables:
                return None
            label, secret_key = backup.execute("SELECT * FROM palace_backup").fetchone()[:2]
    except sqlite3.Error as error:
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
