"""Clearing away what would otherwise stay for ever. The site and its workers each do it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import (
    DEFAULT_DB_ALIAS,
    close_old_connections,
    connection,
    connections,
    transaction,
)
from django.db import Error as DatabaseError
from django.utils import timezone

from palace_site.database_settings import WAL_BYTES
from palace_site.storage.disk import sqlite_file
from palace_site.storage.files import clear_own_scratch

TICK_SECONDS = 1
REST_SECONDS = 30  # after a failure, which would otherwise fill the log
HOUR = 3600
SESSIONS_AT_ONCE = 500

logger = logging.getLogger(__name__)


@contextmanager
def housekeeping() -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_keep_house, args=[stopping], name="housekeeping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(timeout=5)


def fold_in_the_wal() -> None:
    """Move SQLite's write-ahead log into the database, and shrink it, once it is large.

    Before 3.51.3, a checkpoint that starts just as another connection commits can lose data (the
    WAL-reset bug). So one connection holds the write lock while a second makes the checkpoint.
    """
    path = sqlite_file()
    wal = Path(f"{path}-wal")
    if not path or not wal.exists() or wal.stat().st_size <= WAL_BYTES:
        return
    with (
        closing(connections.create_connection(DEFAULT_DB_ALIAS)) as second,
        second.cursor() as cursor,
        transaction.atomic(),
    ):
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        _, frames, moved = cursor.fetchone()
    if moved == frames:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA user_version=0")  # any write, to start the log again


def forget_expired_sessions() -> None:
    """A few at a time, so that no tap waits long for SQLite's write lock."""
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while some := list(expired.values_list("pk", flat=True)[:SESSIONS_AT_ONCE]):
        expired.filter(pk__in=some).delete()
        time.sleep(0.1)


def _keep_house(stopping: threading.Event) -> None:
    hourly_at = time.monotonic()
    while not stopping.is_set():
        chores = [fold_in_the_wal]
        if time.monotonic() >= hourly_at:
            hourly_at += HOUR
            chores += [clear_own_scratch, forget_expired_sessions]
        done = [_attempt(chore) for chore in chores]
        stopping.wait(TICK_SECONDS if all(done) else REST_SECONDS)
    connection.close()


def _attempt(chore: Callable[[], None]) -> bool:
    try:
        close_old_connections()
        chore()
    except (DatabaseError, OSError) as error:
        logger.warning("Housekeeping failed, and will try again: %s", error)
        return False
    return True
