"""Getting Django and the database ready for a command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from palace_site.cli.errors import BadInput


def set_up_django() -> None:
    """Models can be imported afterwards."""
    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palace_site.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise BadInput(str(error)) from error


def open_database() -> None:
    """Set Django up, and migrate."""
    set_up_django()
    from palace_site.storage.migrating import migrate

    if copy := migrate():
        print(f"Upgraded the database. A copy from before is in {copy}", file=sys.stderr)


@contextmanager
def storage_errors() -> Iterator[None]:
    """Around every command. One that has not loaded Django must not be made to."""
    try:
        yield
    except Exception as error:
        if "django.db" in sys.modules and (message := _in_words(error)):
            raise BadInput(message) from error
        raise


def _in_words(error: Exception) -> str | None:
    from django.db import DatabaseError

    from palace_site.storage import disk
    from palace_site.storage.files import StorageError

    cause = " ".join(str(error).split())
    if isinstance(error, StorageError):
        return str(error)
    if isinstance(error, DatabaseError):
        mend = "Its disk is full." if disk.is_to_blame(error) else "Run `palace doctor`."
        return f"Cannot use the database: {cause.rstrip('.')}. {mend}"
    if isinstance(error, OSError) and disk.is_to_blame(error):
        return f"The disk is full: {cause}."
    return None
