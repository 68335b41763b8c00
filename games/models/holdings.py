"""Rows on their way into a group or out of it, which nobody sees meanwhile."""

from datetime import timedelta

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from games.models.groups import Group

TENDED_FOR = timedelta(seconds=90)  # longer than a step can wait for SQLite's lock
# By the database's clock, as for a lease. A time too far ahead is from before it was set back.
TENDED = models.Q(tended_until__gt=Now(), tended_until__lte=Now() + 2 * TENDED_FOR)


class Holding(models.Model):
    """One long piece of writing: an import, its undoing, or the deleting of a group.

    Its players, sessions and the like belong to a hidden group, and change owner in one short
    transaction. Rounds are too many for that, so theirs are hidden by batch.
    """

    store = models.OneToOneField(Group, models.CASCADE, primary_key=True, related_name="+")
    # The store itself, when a whole group is being made or deleted.
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="holdings")
    doomed = models.BooleanField(default=False)  # its rows can only be erased
    ticket = models.UUIDField(null=True)  # how a page asks after it
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # Once this has passed, whoever was working on it has gone, and the sweeper erases its rows.
    tended_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,} rounds stored"


class Withheld(models.Model):
    """A batch whose rounds `Round.objects` leaves out."""

    batch = models.UUIDField(primary_key=True)
    holding = models.ForeignKey(Holding, models.CASCADE, related_name="withheld")

    def __str__(self) -> str:
        return str(self.batch)


def not_withheld(via: str = "") -> models.Q:
    """`via` is the path to the round from another model, such as "round__"."""
    return ~models.Q(**{f"{via}batch__in": Withheld.objects.values("batch")})
