"""Named seasons, links to single results, and what saves reading a long history again."""

import secrets
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.limits import MAX_TITLE
from games.models import Championship, Group, Session


class Season(models.Model):
    """A range of dates with a name. Both ends are in it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_TITLE)
    since = models.DateField()
    until = models.DateField()

    class Meta:
        ordering = ["-until", "-since", "name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("summaries:season", args=[self.group_id, self.pk])


Subject = Championship | Session | Season | int  # a number is a year


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Share(models.Model):
    """A link to one result. Revoking deletes it, and so does deleting what it shows."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="shares")
    secret = models.CharField(max_length=64, unique=True, default=new_secret, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # Exactly one of these is set.
    championship = models.OneToOneField(Championship, models.CASCADE, null=True, related_name="+")
    session = models.OneToOneField(Session, models.CASCADE, null=True, related_name="+")
    season = models.OneToOneField(Season, models.CASCADE, null=True, related_name="+")
    year = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["-created_at", "id"]
        constraints = [models.UniqueConstraint(fields=["group", "year"], name="one_share_a_year")]

    def __str__(self) -> str:
        return str(self.subject)

    def get_absolute_url(self) -> str:
        return reverse("summaries:shared", args=[self.secret])

    @property
    def subject(self) -> Subject:
        return self.championship or self.session or self.season or self.year or 0


class Checkpoint(models.Model):
    """A group's form before some date. It is used only while those rounds' fingerprint holds."""

    group = models.OneToOneField(Group, models.CASCADE, primary_key=True, related_name="+")
    before = models.DateField()
    fingerprint = models.TextField()
    form = models.JSONField()

    def __str__(self) -> str:
        return f"Form before {self.before}"
