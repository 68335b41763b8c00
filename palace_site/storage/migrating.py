"""Bringing the database up to date, safely and one process at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from palace_site.storage.files import StorageError, copy_sqlite, draft_in, safety_copy_path

_ADVISORY_LOCK = int.from_bytes(b"palace")


def migrate() -> Path | None:
    """Apply what is pending. Gives the copy that was saved first, if one was."""
    with _alone():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        unknown = sorted(
            f"{app}.{name}"
            for app, name in set(loader.applied_migrations) - set(loader.disk_migrations)
            if app in loader.migrated_apps
        )
        if unknown:
            raise StorageError(
                f"This data was written by a newer Palace (it has {', '.join(unknown)}). "
                "Upgrade Palace to open it."
            )
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return None
        copy = None
        if connection.vendor == "sqlite" and loader.applied_migrations:
            copy = _save_a_copy()
        call_command("migrate", interactive=False, verbosity=0)
        return copy


def _save_a_copy() -> Path:
    try:
        path = safety_copy_path("before-upgrade")
        with draft_in(path.parent) as draft:
            copy_sqlite(connection.connection, draft)
            return draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot save a copy of the database to upgrade it: {cause}.") from error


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
