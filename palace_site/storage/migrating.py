"""Bringing the database up to date, safely and one process at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

_ADVISORY_LOCK = int.from_bytes(b"palace")


class NewerDatabase(Exception):
    def __init__(self, what: str, unknown: list[tuple[str, str]]) -> None:
        names = ", ".join(f"{app}.{name}" for app, name in unknown)
        super().__init__(f"{what} was written by a newer Palace (it has {names}). Upgrade Palace.")


def migrate() -> Path | None:
    """Apply what is pending. Gives the copy that was saved first, if one was."""
    with _alone():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        unknown = sorted(
            key
            for key in set(loader.applied_migrations) - set(loader.disk_migrations)
            if key[0] in loader.migrated_apps
        )
        if unknown:
            raise NewerDatabase("The database", unknown)
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return None
        copy = None
        if connection.vendor == "sqlite" and loader.applied_migrations:
            copy = save_sqlite_copy("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0)
        return copy


def save_sqlite_copy(label: str) -> Path:
    folder: Path = settings.DATA_DIR / "copies"
    folder.mkdir(exist_ok=True)
    path = folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path


@contextmanager
def _alone() -> Iterator[None]:
    """The site and its workers start together, perhaps on hosts that share only the database."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
