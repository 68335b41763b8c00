"""Getting Django and the database ready for a command."""

import os
import sys

from palace_site.cli.errors import BadInput


def set_up_django() -> None:
    """Models can be imported afterwards."""
    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ["DJANGO_SETTINGS_MODULE"] = "palace_site.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise BadInput(str(error)) from error


def open_database() -> None:
    """Set Django up, and migrate."""
    set_up_django()
    from django.db import DatabaseError, connection

    from palace_site.storage.migrating import NewerDatabase, migrate

    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise BadInput(f"Cannot open the database: {error}") from error
    try:
        copy = migrate()
    except NewerDatabase as error:
        raise BadInput(str(error)) from error
    if copy:
        print(f"Upgraded the database. A copy from before is in {copy}", file=sys.stderr)
