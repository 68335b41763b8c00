"""Championships were counted in the order of logging. Keep that where it could tell."""

from typing import Any

from django.db import migrations
from django.db.models import F, Q

AS_PLAYED = [
    F(field).asc(nulls_first=True)
    for field in ("session__date", "session__first_at", "played_at", "id")
]


def keep_results(apps: Any, schema_editor: Any) -> None:
    championships = apps.get_model("games", "Championship").objects.using(
        schema_editor.connection.alias
    )
    won = Q(rule="first_to_wins", finished=True)
    for championship in championships.filter(won | Q(rounds__playoff=True)).distinct():
        pks = championship.rounds.filter(voided=False).values_list("pk", flat=True)
        ordinary = pks.filter(playoff=False).count()
        if championship.rule == "fewest_losses" and ordinary < championship.target:
            continue  # every round counts in any order, and its playoff is of a tie that is gone
        if list(pks.order_by("playoff", "pk")) != list(pks.order_by(*AS_PLAYED)):
            championships.filter(pk=championship.pk).update(as_logged=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_rounds_as_facts")]
    operations = [migrations.RunPython(keep_results, migrations.RunPython.noop)]
