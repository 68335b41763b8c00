"""Knowing whether any worker is running. Times are the database's: hosts' clocks differ."""

from datetime import timedelta

from django.db.models import Sum
from django.db.models.functions import Now

from games.work.models import Heartbeat

SILENCE = timedelta(seconds=15)


def beat(name: str, workers: int) -> None:
    if not Heartbeat.objects.filter(name=name).update(seen_at=Now()):
        Heartbeat.objects.filter(seen_at__lt=Now() - SILENCE).delete()
        Heartbeat.objects.create(name=name, workers=workers, seen_at=Now())


def leave(name: str) -> None:
    Heartbeat.objects.filter(name=name).delete()


def running_workers() -> int:
    alive = Heartbeat.objects.filter(seen_at__gte=Now() - SILENCE)
    return int(alive.aggregate(total=Sum("workers", default=0))["total"])
