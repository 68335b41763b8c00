import re
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from games.engine import Rules
from games.limits import MAX_TITLE
from games.models.groups import Group, Player
from games.standings import Format, Result, Rule, Terms, Ties

RULE_CHOICES = [
    (Rule.FEWEST_LOSSES.value, gettext_lazy("Fewest losses")),
    (Rule.FIRST_TO_WINS.value, gettext_lazy("First to a number of wins")),
]
TIES_CHOICES = [
    (Ties.SHARED.value, gettext_lazy("Share the title")),
    (Ties.PLAYOFF.value, gettext_lazy("Play off")),
]
# The order of a list of champions. Those still under way lead it.
LATEST_TITLE_FIRST = ("finished", models.F("decided_on").desc(nulls_last=True), "-number")
_USUAL_NIGHT_NAME = re.compile(r"Night ([1-9][0-9]*)")  # terms.js has a copy


def usual_night_name(number: int) -> str:
    """It is stored in English, and shown in the reader's language."""
    return gettext("Night %(number)s") % {"number": number}


class Championship(models.Model):
    """A contest for a title. It may span many sessions."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="championships", db_index=False)
    number = models.PositiveIntegerField()  # within its group
    name = models.CharField(max_length=MAX_TITLE, blank=True)
    rule = models.CharField(max_length=20, choices=RULE_CHOICES)
    target = models.PositiveIntegerField()
    ties = models.CharField(max_length=10, choices=TIES_CHOICES, default=Ties.SHARED.value)
    # At several tables: the most that one seats, who sits in the next heat, and how many times
    # its wall, sign-in and table links have been revoked.
    table_size = models.PositiveSmallIntegerField(null=True, blank=True)
    present = models.ManyToManyField(Player, related_name="present_at", editable=False)
    links = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # A copy, so that later house rules do not rewrite what this title was played under.
    rules = models.JSONField()
    # They were the group's usual rules, and it has changed those since.
    rules_replaced = models.BooleanField(default=False, db_default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # Keeps a result that was reached by counting rounds as they were logged, with playoffs last,
    # where their times would give another order. Only upgrading or restoring old data sets it.
    as_logged = models.BooleanField(default=False, editable=False)
    # When it was finished early. At one table, the rounds played by then count, whenever they
    # arrive. At several tables a result may be entered again later, so the heats are counted.
    ended_at = models.DateTimeField(null=True, editable=False)
    ended_after_heats = models.PositiveSmallIntegerField(null=True, editable=False)

    # Worked out from the rounds by `settle` whenever one changes, so that a
    # list of champions need not read every round ever played.
    finished = models.BooleanField(default=False, editable=False)
    decided_on = models.DateField(null=True, editable=False)
    champions = models.ManyToManyField(Player, related_name="titles", editable=False)
    ranks = models.JSONField(null=True, editable=False)  # see games.scoring.championships.ranks
    night_state = models.JSONField(null=True, editable=False)  # see games.nights.state

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["group", "number"], name="one_championship_a_number")
        ]

    def __str__(self) -> str:
        if night := _USUAL_NIGHT_NAME.fullmatch(self.name):
            return usual_night_name(int(night[1]))
        return self.name or gettext("Championship %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("games:championship", args=[self.group_id, self.pk])

    @property
    def desk_url(self) -> str:
        """Where one at several tables is run from."""
        return reverse("nights:desk", args=[self.group_id, self.pk])

    @property
    def terms(self) -> Terms:
        return Terms(Rule(self.rule), self.target, Ties(self.ties), self.table_size)

    def may_end_within(self, rounds: int) -> bool:
        """Whether that many rounds could take it to its end, however they went."""
        return self.ended_at is not None or self.terms.reachable_in(rounds)

    @property
    def rule_set(self) -> Rules:
        return Rules.from_dict(self.rules)

    @property
    def format(self) -> Format:
        return self.terms.format

    @property
    def counts_wins(self) -> bool:
        return self.format.measure is Result.WON


class Walkover(models.Model):
    """A tied player has left the playoff without playing it out."""

    championship = models.ForeignKey(
        Championship, models.CASCADE, related_name="walkovers", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="walkovers")
    at = models.DateTimeField()
    # At several tables: the first heat that they miss, the table whose seat they gave up, and
    # whoever that left with nobody to play.
    heat = models.PositiveIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    bye = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="byes")

    class Meta:
        ordering = ["at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["championship", "player"], name="one_walkover_a_player")
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.championship}"
