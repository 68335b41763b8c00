"""A person's game against bots. It is stored as its seed and its moves, and replayed when read."""

import uuid
from secrets import token_hex

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from bots.models import Version
from games.engine import Game, Record, Rules
from games.work.leases import Leased

PERSON = 0  # the person's seat


def new_seed() -> str:
    return token_hex(16)


class Match(Leased):
    class Status(models.TextChoices):
        """Who is awaited."""

        PERSON = "person"
        HOUSE = "house"  # the next request moves them
        WORKER = "worker"
        OVER = "over"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    browser = models.UUIDField(
        null=True, blank=True, db_index=True, help_text="Names a player who has no account."
    )
    rules = models.JSONField()
    names = models.JSONField(help_text="By seat.")
    seed = models.CharField(max_length=32, default=new_seed, editable=False)
    choices = models.JSONField(default=list, help_text="The face-up rows chosen so far, by seat.")
    moves = models.BinaryField(default=bytes)
    playouts_spent = models.JSONField(default=dict, help_text="By house bots, under their seats.")
    forfeit = models.JSONField(null=True, blank=True)
    status = models.CharField(max_length=6, choices=Status, default=Status.PERSON)
    # Rises with every change. A write names the step that it read, so none is made twice.
    step = models.PositiveIntegerField(default=0)
    loss = models.FloatField(null=True, blank=True, help_text="The person's, once it counts.")
    review = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    moved_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-moved_at"]
        verbose_name = "game against bots"
        verbose_name_plural = "games against bots"
        indexes = [
            models.Index(fields=["moved_at"], condition=~Q(status="over"), name="matches_in_play"),
            models.Index(fields=["moved_at"], condition=Q(status="worker"), name="matches_to_move"),
        ]

    def __str__(self) -> str:
        return " v ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("play:game", args=[self.pk])

    @property
    def over(self) -> bool:
        return self.status == self.Status.OVER

    def dealt(self) -> Game:
        return Game.new(Rules.from_dict(self.rules), len(self.names), self.seed)

    def before_the_moves(self) -> Game:
        game = self.dealt()
        for seat, row in enumerate(self.choices):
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
    match = models.ForeignKey(Match, models.CASCADE, related_name="opponents")
    seat = models.PositiveSmallIntegerField()
    version = models.ForeignKey(
        Version, models.SET_NULL, null=True, related_name="+", help_text="Empty once deleted."
    )

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_bot_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat}"
