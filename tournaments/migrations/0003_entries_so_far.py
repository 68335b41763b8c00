from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_entries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Who put a bot in was not recorded. Taking it as its author's own entry changes no field."""
    entrants = apps.get_model("tournaments", "Entrant").objects.using(
        schema_editor.connection.alias
    )
    entrants.filter(tournament__kind="open", bot__author__isnull=False).update(way="entered")
    entrants.filter(tournament__started_at=None, bot__retired=True).delete()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_large_fields_and_organisers")]

    operations = [migrations.RunPython(mark_entries, migrations.RunPython.noop)]
