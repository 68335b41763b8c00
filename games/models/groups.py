"""A group, its players, and the keys that open it."""

import secrets
from datetime import date
from typing import TYPE_CHECKING
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.faces import MAX_EMOJI
from games.limits import LOSER_TITLE, MAX_LOSER_TITLE, MAX_TITLE
from games.names import MAX_NAME

if TYPE_CHECKING:
    from games.models.championships import Championship

KEY_PREFIX = "palace_group_"


class ShownGroups(models.Manager["Group"]):
    def get_queryset(self) -> models.QuerySet["Group"]:
        return super().get_queryset().filter(hidden=False)


class Group(models.Model):
    """People who play together."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_TITLE)
    time_zone = models.CharField(max_length=64, default="UTC")
    house_rules = models.JSONField(null=True, blank=True)
    # What the group also plays by and the engine does not, such as forfeits. One note a line.
    house_notes = models.TextField(blank=True, default="")
    loser_title = models.CharField(
        max_length=MAX_LOSER_TITLE, default=LOSER_TITLE, db_default=LOSER_TITLE
    )
    # What the scoring page shows. With none, rounds are casual.
    current = models.ForeignKey(
        "games.Championship", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # How many times the wall, sign-in and table links of its nights have been revoked.
    links = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # Rises with every change, so that a watching phone can ask "anything new?" in one query.
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    # For the quota alone, which must not count a long history at every tap.
    stored_rounds = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)
    hidden = models.BooleanField(default=False, editable=False)  # it is the store of a `Staging`

    objects = ShownGroups()
    everything = models.Manager["Group"]()

    class Meta:
        ordering = ["-changed_at", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("games:score", args=[self.pk])

    @property
    def night(self) -> "Championship | None":
        """The night that the club's links follow: the one being scored, or else the latest."""
        night = self.current
        if not (night and night.table_size):
            night = self.championships.exclude(table_size=None).first()
        if night:
            night.group = self
        return night

    @property
    def loser_word(self) -> str:
        """The loser's title as it is shown: the usual one is in the reader's language."""
        return _(LOSER_TITLE) if self.loser_title == LOSER_TITLE else self.loser_title

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Player(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME)
    name_key = models.TextField(editable=False)  # games.names.name_key, which can lengthen a name
    # A name in games.colours.PALETTE. `create_players` chooses one that is free.
    colour = models.CharField(max_length=10, default="grey", db_default="grey")
    emoji = models.CharField(max_length=MAX_EMOJI, blank=True, default="", db_default="")
    seated = models.BooleanField(default=False, help_text="At the table for the next round.")
    # When they last sat or stood, so that a tap which waited cannot undo a later one.
    moved_at = models.DateTimeField(null=True, editable=False)
    archived = models.BooleanField(default=False)
    # For someone who cannot move between tables: the number of theirs, at every night.
    kept_table = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["group", "name_key"], name="one_player_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("games:player", args=[self.group_id, self.uuid])


class Alias(models.Model):
    """What a player was known by until a renaming or a merge. Rounds that waited still use it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    uuid = models.UUIDField()
    name_key = models.TextField()
    until = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return f"{self.name_key}: {self.player}"


class Role(models.TextChoices):
    """Each allows all that those before it do."""

    VIEW = "view"
    SCORE = "score"
    ADMIN = "admin"

    @property
    def level(self) -> int:
        return list(Role).index(self)


def new_secret() -> str:
    return KEY_PREFIX + secrets.token_urlsafe(24)


class Key(models.Model):
    """One of a group's three keys. Revoking deletes it, and with it every grant that it made.

    The secret is kept, not hashed, because the sharing page shows it again as a link and QR code.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="keys")
    role = models.CharField(max_length=5, choices=Role)
    secret = models.CharField(max_length=64, unique=True, default=new_secret, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "role"], name="one_key_a_role")]

    def __str__(self) -> str:
        return f"{self.get_role_display()} key"

    def get_absolute_url(self) -> str:
        return reverse("games:join", args=[self.secret])


class Membership(models.Model):
    """A user holds a key, on whatever device they sign in."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    key = models.ForeignKey(Key, models.CASCADE, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_membership_a_key")]

    def __str__(self) -> str:
        return f"{self.user}: {self.key}"
