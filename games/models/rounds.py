"""Sessions, their rounds, who sat in each, and the log of corrections."""

from functools import cached_property
from typing import Any
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models.championships import Championship
from games.models.groups import Group, Player
from games.models.staging import not_hidden
from games.models.tables import Table
from games.standings import Outcome, Part, Result
from games.standings.outcome import from_seats


class Session(models.Model):
    """One sitting. It keeps the date on which it began, even past midnight."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="sessions", db_index=False)
    date = models.DateField(null=True, blank=True)  # a score sheet may give none
    # The times of its first and last rounds, when those were logged as they were played.
    first_at = models.DateTimeField(null=True, blank=True)
    last_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = [
            models.F("date").desc(nulls_last=True),
            models.F("first_at").desc(nulls_last=True),
        ]
        indexes = [
            models.Index(fields=["group", "date"]),
            models.Index(fields=["group", "last_at"]),
        ]

    def __str__(self) -> str:
        if not self.date:
            return _("Undated")
        return date_format(self.date, pgettext("date format", "j F Y"))

    def get_absolute_url(self) -> str:
        return reverse("games:session", args=[self.group_id, self.pk])


class ShownRounds(models.Manager["Round"]):
    """Without those of an import that is still being written, or has been undone."""

    def get_queryset(self) -> models.QuerySet["Round"]:
        return super().get_queryset().filter(not_hidden())


class Round(models.Model):
    """One game, as it was reported. What it means in its championship is worked out, not stored.

    Its primary key gives the order of logging; `uuid` is its public id.
    """

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="rounds")
    session = models.ForeignKey(Session, models.CASCADE, related_name="rounds", db_index=False)
    championship = models.ForeignKey(
        Championship, models.SET_NULL, null=True, blank=True, related_name="rounds"
    )
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="rounds")
    playoff = models.BooleanField(default=False)  # it was dealt as a playoff round
    voided = models.BooleanField(default=False)
    played_at = models.DateTimeField(null=True, blank=True)  # unknown if entered afterwards
    # Stands in for an unknown time: just after its evening's last round, when it was entered.
    placed_at = models.DateTimeField(null=True, editable=False)
    device = models.CharField(max_length=16, blank=True, editable=False)  # tells phones apart
    batch = models.UUIDField(null=True, db_index=True, editable=False)  # the import that made it

    objects = ShownRounds()
    everything = models.Manager["Round"]()

    part: Part  # given by `with_parts`
    where: str  # likewise: its heat and table, at a night

    class Meta:
        indexes = [models.Index(fields=["session", "played_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["table"],
                condition=models.Q(voided=False, table__isnull=False),
                name="one_result_a_table",
            )
        ]

    def __str__(self) -> str:
        return f"Round {self.uuid}"

    def get_absolute_url(self) -> str:
        return reverse("games:round", args=[self.group_id, self.uuid])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        vars(self).pop("outcome", None)
        super().refresh_from_db(*args, **kwargs)

    @cached_property
    def outcome(self) -> Outcome[Player]:
        """For many rounds, prefetch the seats and their players with `with_seats`."""
        return from_seats((seat.player, seat.result, seat.place) for seat in self.seats.all())


class Seat(models.Model):
    """One player's part in one round. Only games.scoring.rounds.storage writes these.

    A query that finds seats by player rather than by round must filter by `not_hidden`.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats", db_index=False)
    result = models.CharField(max_length=6, choices=[(each.value, each.value) for each in Result])
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    # Facts of the round, repeated here so that the all-time table is one pass over one index.
    table_size = models.PositiveSmallIntegerField()
    had_loser = models.BooleanField()
    had_winner = models.BooleanField()
    voided = models.BooleanField(default=False)
    date = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_seat_a_round")]
        indexes = [
            models.Index(
                fields=[
                    "player",
                    "result",
                    "table_size",
                    "had_loser",
                    "had_winner",
                    "voided",
                    "date",
                ],
                name="seats_for_standings",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} {self.result}"


class Receipt(models.Model):
    """A tap that needs no more doing: one carried out, or a round undone before it arrived."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="receipts", db_index=False)
    tap = models.UUIDField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "tap"], name="one_receipt_a_tap")]

    def __str__(self) -> str:
        return f"Tap {self.tap}"


class Change(models.Model):
    """A line in a group's log of corrections, with the names that were true at the time."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="changes")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="changes")
    facts = models.JSONField(null=True, editable=False)  # see games.common.log
    text = models.TextField()  # in English, for the API and exports
    by = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
