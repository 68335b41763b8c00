from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Find a user whatever the case: phones capitalise the first letter."""
        exact = self.filter(username=username or "").first()
        return exact or self.get(username__iexact=username or "")


class User(AbstractUser):
    """A bot author, or a player who wants their groups on every device."""

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="user_name_unique_in_any_case",
                violation_error_message="A user with that username already exists.",
            )
        ]


class Scope(models.TextChoices):
    """What a token opens. A label finishes the sentence "It can..."."""

    ARENA = "arena", "Manage your bots and tournaments, and read their source"
    GROUPS = "groups", "Do all that you can in your groups, even read their links or delete them"
    ALL = "all", "Manage your bots, tournaments and groups, even read group links or delete groups"


class Token(models.Model):
    """An API token. Only its hash is kept, so it is shown once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(max_length=4, editable=False)  # tells a user's tokens apart
    scope = models.CharField(max_length=10, choices=Scope, default=Scope.ALL)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Token ending {self.ending}"
