"""A SQLite database that is damaged."""

import gc
import shutil
from contextlib import suppress
from pathlib import Path

import psutil
from django.db import DatabaseError, connection

from palace_site.storage.disk import sqlite_file
from palace_site.storage.files import StorageError, safety_copy_path


def damage() -> str | None:
    """What is wrong with the file itself. Any other failure is raised."""
    if not sqlite_file():
        return None
    try:
        with connection.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    except DatabaseError as error:
        code = getattr(error.__cause__, "sqlite_errorname", "")
        if not code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def move_aside() -> Path:
    """With its log, as it may hold rounds that no backup has. Gives where it went."""
    path = sqlite_file()
    assert path
    connection.close()
    gc.collect()  # a connection that failed as it opened is closed only when it is collected
    path = path.resolve()
    if user := _process_using(path):
        raise StorageError(
            f"Process {user} still has the damaged database open. Stop the site and its workers, "
            "then restore."
        )
    aside = safety_copy_path("damaged")
    try:
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                shutil.move(f"{path}{suffix}", f"{aside}{suffix}")
    except OSError as error:
        raise StorageError(f"Cannot move {path} to {aside}: {error.strerror}.") from error
    return aside


def _process_using(path: Path) -> int | None:
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if any(file.path == str(path) for file in process.open_files()):
                return process.pid
    return None
