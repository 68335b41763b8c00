from uuid import uuid4

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.limits import MAX_TITLE
from games.models import Group
from games.transfer.imports.sources import shown_source
from games.transfer.sheets.export_format import Link
from games.transfer.sheets.limits import MAX_SOURCE


class Import(models.Model):
    """One file brought into a group. Its rounds carry its id as their `batch`."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="imports")
    source = models.CharField(max_length=MAX_SOURCE)
    by = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)
    added = models.PositiveIntegerField()
    updated = models.PositiveIntegerField(default=0, db_default=0)  # rounds that were here already
    # From the key of each name in the file to the uuid of the player it was taken for.
    players = models.JSONField(default=dict, editable=False)
    # The uuids of the players whom it added to the group.
    newcomers = models.JSONField(default=list, editable=False)
    # A packed sheets.memory.Memory. It describes the file, not the rounds as they are now,
    # so that importing the file again does not bring back a round that was since edited or voided.
    memory = models.BinaryField()
    # A sheets.reading.KeptMap for each table, by which later sheets like it are read.
    maps = models.JSONField(default=list, editable=False)
    # A sheets.export_format.Link for each row that matched a tapped round, or was corrected.
    links = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = ["-at", "id"]

    def __str__(self) -> str:
        return shown_source(self.source)

    def read_links(self) -> list[Link]:
        return msgspec.convert(self.links, list[Link])


class Upload(models.Model):
    """A file whose preview is open. With no group, it will start one."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="uploads")
    source = models.CharField(max_length=MAX_SOURCE)
    data = models.BinaryField()
    size = models.PositiveIntegerField()
    answers = models.JSONField(default=dict, blank=True)
    name = models.CharField(max_length=MAX_TITLE, blank=True)  # typed for the group it will start
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return shown_source(self.source)

    def get_absolute_url(self) -> str:
        if self.group_id is None:
            return reverse("imports:new-preview", args=[self.pk])
        return reverse("imports:preview", args=[self.group_id, self.pk])
