"""The seating of a championship at several tables."""

from uuid import uuid4

from django.db import models
from django.utils.translation import gettext as _

from games.models.championships import Championship
from games.models.groups import Player


class Table(models.Model):
    """One table in one heat. Its result is the one round of its own that is not voided."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    championship = models.ForeignKey(
        Championship, models.CASCADE, related_name="tables", db_index=False
    )
    heat = models.PositiveIntegerField()
    number = models.PositiveIntegerField()  # within its heat
    playoff = models.BooleanField(default=False)  # as are all of its heat's
    # Of a playoff: how many heats it followed. It settles no tie that comes after more or fewer.
    after_heats = models.PositiveSmallIntegerField(null=True, editable=False)
    players = models.ManyToManyField(Player, related_name="tables", through="Place")

    class Meta:
        ordering = ["heat", "number"]
        constraints = [
            models.UniqueConstraint(
                fields=["championship", "heat", "number"], name="one_table_a_number"
            )
        ]

    def __str__(self) -> str:
        if self.playoff:
            return _("Table %(table)s of the playoff") % {"table": self.number}
        return _("Table %(table)s of heat %(heat)s") % {"table": self.number, "heat": self.heat}


class Place(models.Model):
    """One player at one table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="places", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="places")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_place_a_table")
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.table}"
