from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A bot author, or a player who wants their groups on every device."""


class Token(models.Model):
    """An API token. Only its hash is kept, so it is shown once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(max_length=4, editable=False)  # tells a user's tokens apart
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Token ending {self.ending}"
