"""Rooms, who is in them, and their games. A game is stored as its seed and its moves."""

import json
import uuid
from functools import lru_cache
from secrets import token_hex

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from bots.models import Bot, Version
from bots.rooms import limits
from bots.rooms.characters import Character, character_of, shown_name
from bots.work.leases import Leased
from games.engine import Game, Record, Rules
from games.faces import MAX_EMOJI
from games.models import Championship, Key
from games.names import MAX_NAME


def new_seed() -> str:
    return token_hex(16)


@lru_cache(maxsize=64)
def _rules(stored: str) -> Rules:
    """Shared between requests, with all that the rules have worked out about themselves."""
    return Rules.from_dict(json.loads(stored))


class Room(models.Model):
    """A game against bots is a room that is not shared: it has one person, one deal and no code."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    shared = models.BooleanField(default=False)
    code = models.CharField(max_length=6, null=True, blank=True, unique=True, editable=False)
    rules = models.JSONField(null=True, blank=True, help_text="Empty to play by the group's.")
    hints = models.BooleanField(default=False)
    clock = models.PositiveSmallIntegerField(default=0, help_text="Seconds for a turn, or 0.")
    latest_game = models.ForeignKey(
        "StoredGame", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # A room logs by the right of the key that opened it, so revoking that key ends its logging.
    for_group = models.BooleanField(default=False)
    key = models.ForeignKey(Key, models.SET_NULL, null=True, editable=False, related_name="+")
    championship = models.ForeignKey(
        Championship, models.SET_NULL, null=True, editable=False, related_name="+"
    )  # without one, whichever is on the group's table at each deal
    superseded = models.BooleanField(default=False)  # "Play online" has opened a newer room
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)
    closed = models.BooleanField(default=False)  # only its finished games are left

    class Meta:
        ordering = ["-changed_at"]
        indexes = [
            models.Index(fields=["changed_at"], condition=Q(closed=False), name="open_rooms")
        ]

    def __str__(self) -> str:
        return _("Room %(code)s") % {"code": self.code} if self.code else _("A room")

    def get_absolute_url(self) -> str:
        return reverse("rooms:room", args=[self.pk])


class Member(models.Model):
    """A person or a bot in a room. A person is known by an account, a browser or a token."""

    class Reaction(models.TextChoices):
        NICE = "nice", pgettext_lazy("reaction", "Nice!")
        OUCH = "ouch", pgettext_lazy("reaction", "Ouch!")
        HA = "ha", pgettext_lazy("reaction", "Ha!")
        SORRY = "sorry", pgettext_lazy("reaction", "Sorry!")
        WELL_PLAYED = "well_played", pgettext_lazy("reaction", "Well played")

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    name = models.CharField(max_length=MAX_NAME + 10)  # a second copy of a bot has a numeral
    bot = models.ForeignKey(Bot, models.CASCADE, null=True, blank=True, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    browser = models.UUIDField(null=True, blank=True, db_index=True)
    token_digest = models.CharField(
        max_length=64, null=True, blank=True, unique=True, editable=False
    )
    # A person's face. A group's player is given theirs again on joining and at each deal.
    colour = models.CharField(max_length=12, blank=True)
    emoji = models.CharField(max_length=MAX_EMOJI, blank=True)
    is_host = models.BooleanField(default=False)
    gone = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)  # gone, and may not come back
    covered = models.BooleanField(default=False)  # a stand-in plays the seat
    sitting_out = models.BooleanField(default=False)  # of every deal, until they ask to play
    deals_in_a_row = models.IntegerField(
        default=0, help_text="That gave them a seat or, if negative, kept them waiting."
    )
    named_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    reaction = models.CharField(max_length=12, choices=Reaction, blank=True)
    reacted_at = models.DateTimeField(null=True, blank=True)
    games = models.PositiveIntegerField(default=0)
    losses = models.FloatField(default=0)
    losses_in_a_row = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return shown_name(self.name, self.bot_id)

    @property
    def character(self) -> Character | None:
        return character_of(self.bot_id)

    @property
    def is_person(self) -> bool:
        return self.bot_id is None

    @property
    def away(self) -> bool:
        return self.is_person and timezone.now() - self.seen_at > limits.AWAY_AFTER

    @property
    def reacting(self) -> bool:
        return bool(self.reacted_at and timezone.now() - self.reacted_at < limits.REACTION_LASTS)


class StoredGame(Leased):
    class Status(models.TextChoices):
        """Who is awaited."""

        PERSON = "person"
        HOUSE = "house"  # the next request moves them
        WORKER = "worker"
        OVER = "over"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    room = models.ForeignKey(Room, models.CASCADE, related_name="games")
    rules = models.JSONField()
    names = models.JSONField(help_text="By seat.")
    people = models.JSONField(default=list, help_text="By seat, a member's id; null for a bot.")
    bots = models.JSONField(default=list, help_text="By seat, a member's id; null for a person.")
    seed = models.CharField(max_length=32, default=new_seed, editable=False)
    choices = models.JSONField(default=list, help_text="By seat, the face-up row once chosen.")
    moves = models.BinaryField(default=bytes)
    stand_in_moves = models.JSONField(default=list, help_text="How many moves came before each.")
    playouts_spent = models.JSONField(default=dict, help_text="By house bots, under their seats.")
    forfeit = models.JSONField(null=True, blank=True)
    status = models.CharField(max_length=6, choices=Status, default=Status.PERSON)
    # Rises with every change, and on from one game of a room to the next. A write names the step
    # that it read, so none is made twice.
    step = models.PositiveIntegerField(default=0)
    first_step = models.PositiveIntegerField(default=0)
    loss = models.FloatField(null=True, blank=True, help_text="The first seat's, once it counts.")
    reviews = models.JSONField(default=dict, blank=True, help_text="Under their seats.")
    # What the deal promised the room's group, and what came of it.
    to_log = models.BooleanField(default=False)
    championship = models.ForeignKey(
        Championship, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    playoff = models.BooleanField(default=False)
    logged_as = models.UUIDField(null=True, unique=True, editable=False)  # a round's uuid
    fate = models.JSONField(null=True, blank=True)  # see fates.py
    log_note = models.TextField(blank=True)  # in its place, in games from before it was stored
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    moved_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        db_table = "play_match"
        ordering = ["-moved_at"]
        verbose_name = "game"
        indexes = [
            models.Index(fields=["moved_at"], condition=Q(status="worker"), name="matches_to_move"),
        ]

    def __str__(self) -> str:
        return " v ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("rooms:game", args=[self.pk])

    @property
    def over(self) -> bool:
        return self.status == self.Status.OVER

    @property
    def member_ids(self) -> list[int | None]:
        """By seat. None for a bot that was deleted before games kept these ids."""
        return [person or bot for person, bot in zip(self.people, self.bots, strict=True)]

    def dealt(self) -> Game:
        return Game.new(_rules(json.dumps(self.rules)), len(self.names), self.seed)

    def before_the_moves(self) -> Game:
        game = self.dealt()
        for seat, row in enumerate(self.choices):
            if row:
                game.choose_face_up(seat, row)
        return game

    def game(self) -> Game:
        """The true game, hidden cards and all."""
        game = self.before_the_moves()
        for code in bytes(self.moves):
            game.apply_code(code)
        if self.forfeit:
            game.forfeit(self.forfeit["seat"], self.forfeit["cause"])
        return game

    def record(self) -> Record:
        return Record.from_game(self.game(), self.names)


class Opponent(models.Model):
    """A bot in a seat of its own."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="opponents")
    seat = models.PositiveSmallIntegerField()
    version = models.ForeignKey(
        Version, models.SET_NULL, null=True, related_name="+", help_text="Empty once deleted."
    )

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_bot_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat}"
