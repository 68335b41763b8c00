"""Getting the database ready for a command."""

import os


def open_database() -> None:
    """Set Django up and migrate. Models can be imported afterwards."""
    import django
    from django.core.management import call_command

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palace_site.settings")
    django.setup()
    call_command("migrate", interactive=False, verbosity=0)
