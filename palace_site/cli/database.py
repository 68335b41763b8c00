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

    with storage_errors():
        copy = migrate()
    if copy:
        print(f"Upgraded the database. A copy from before is in {copy}", file=sys.stderr)


@contextmanager
def storage_errors() -> Iterator[None]:
    from django.db import DatabaseError

    from palace_site.storage import disk
    from palace_site.storage.files import StorageError

    try:
        yield
    except StorageError as error:
        raise BadInput(str(error)) from error
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        mend = "Its disk is full." if disk.is_to_blame(error) else "Run `palace doctor`."
        raise BadInput(f"Cannot use the database: {cause.rstrip('.')}. {mend}") from error
    except OSError as error:
        if not disk.is_to_blame(error):
            raise
        raise BadInput(f"The data folder's disk is full: {error}.") from error
