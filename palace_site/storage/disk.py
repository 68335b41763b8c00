"""Knowing when a disk is full."""

import errno
import os
import tempfile
from pathlib import Path

from django.db import connection

PROBE_BYTES = 256 << 10  # more than a round's transaction writes
_POSTGRESQL_DISK_FULL = "53100"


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
