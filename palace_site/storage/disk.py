"""Knowing when a disk is full."""

import errno
import os
import tempfile
from pathlib import Path

from django.db import DatabaseError, connection

PROBE_BYTES = 256 << 10  # more than a round's transaction writes
_POSTGRESQL_DISK_FULL = "53100"
_POSTGRESQL_TEMP_FILE_LIMIT = "53400"
_POSTGRESQL_CANNOT_WRITE = (_POSTGRESQL_DISK_FULL, "42501", "58", "XX")  # read-only, I/O, a quota


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def why_unwritable(folder: Path) -> str | None:
    """Found by writing, as a count of free bytes knows nothing of quotas or read-only mounts."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(PROBE_BYTES))
    except OSError as error:
        return error.strerror
    return None


def why_sqlite_cannot_save() -> str | None:
    path = sqlite_file()
    return why_unwritable(path.parent) if path else None


def why_postgresql_cannot_save() -> str | None:
    """Its disk may be on another machine, so it is asked for more rows than its memory may hold.

    They spill into a temporary file beside the data, which leaves nothing to log or to vacuum.
    """
    if connection.vendor != "postgresql":
        return None
    try:
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL work_mem=64; SELECT count(*) FROM generate_series(1, 20000)")
    except DatabaseError as error:
        state = getattr(error.__cause__, "sqlstate", None) or ""
        if state.startswith(_POSTGRESQL_CANNOT_WRITE):
            return str(error).partition("\n")[0].rpartition(": ")[2]  # without the file's name
        if state != _POSTGRESQL_TEMP_FILE_LIMIT:
            raise
    return None


def is_to_blame(error: BaseException | None) -> bool:
    """Whether a full disk explains an error, which may be one that Django wrapped."""
    while error:
        if getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL:
            return True
        if getattr(error, "sqlite_errorname", None) == "SQLITE_FULL":
            return True
        if (
            getattr(error, "sqlite_errorname", "").startswith("SQLITE_")
            and why_sqlite_cannot_save()
        ):
            return True
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return True
        error = error.__cause__ or error.__context__
    return False
