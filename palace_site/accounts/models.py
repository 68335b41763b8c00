import secrets
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.names import look_key


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Find a user whatever the case: phones capitalise the first letter."""
        name = username or ""
        alike = self.filter(username_key=look_key(name)).order_by("namesake")
        if user := self.filter(username=name).first() or alike.first():
            return user
        raise self.model.DoesNotExist


class User(AbstractUser):
    """A bot author, or a player who wants their groups on every device."""

    # The databases disagree on the lower case of a letter such as É, so Python works it out.
    username_key = models.TextField(editable=False)
    # Version 0.1 let "émile" and "Émile" both sign up. Such users are numbered 0, 1 and so on.
    namesake = models.PositiveIntegerField(default=0, editable=False)
    # It is nobody's: it holds the results of a deleted account's bots, under a neutral name.
    is_placeholder = models.BooleanField(default=False, db_default=False, editable=False)

    objects: ClassVar[Users] = Users()

    class Meta:
        verbose_name = "account"
        constraints = [
            models.UniqueConstraint(fields=["username_key", "namesake"], name="one_user_a_name")
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if (key := look_key(self.username)) != self.username_key:
            self.username_key, self.namesake = key, 0
            if fields := kwargs.get("update_fields"):
                kwargs["update_fields"] = {*fields, "username_key", "namesake"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if not self.username:  # the form has refused it already
            return
        key = look_key(self.username)
        if self.pk and key == self.username_key:
            return
        if not key:
            raise ValidationError({"username": _("A username cannot be blank.")})
        if User.objects.filter(username_key=key).exists():
            raise ValidationError({"username": _("A user with that username already exists.")})


class Scope(models.TextChoices):
    """What a token opens."""

    ARENA = "arena", gettext_lazy("Manage your bots and tournaments, and read their source")
    GROUPS = (
        "groups",
        gettext_lazy("Do all that you can in your groups, even read their links or delete them"),
    )
    ALL = (
        "all",
        gettext_lazy(
            "Manage your bots, tournaments and groups, even read group links or delete groups"
        ),
    )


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


INVITATION_DAYS, MAX_INVITED = 14, 10_000


def new_invitation_secret() -> str:
    return secrets.token_urlsafe(24)


def usual_expiry() -> datetime:
    return timezone.now().replace(microsecond=0) + timedelta(days=INVITATION_DAYS)


class Invitation(models.Model):
    """A link that lets people sign up where that takes one. Deleting it revokes it."""

    secret = models.CharField(
        max_length=64, unique=True, default=new_invitation_secret, editable=False
    )
    note = models.CharField(max_length=100, blank=True, help_text="Who it is for. Only you see it.")
    places = models.PositiveIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_INVITED)],
        help_text="How many people can sign up with it.",
    )
    used = models.PositiveIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField("expires (UTC)", default=usual_expiry)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    @property
    def path(self) -> str:
        return reverse("invitation", args=[self.secret])
