from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        # By name, because models cannot be imported until the apps are loaded.
        lapsing: Any = import_module("tournaments.services.lapsing")
        post_save.connect(lapsing.follow_bot, sender="bots.Bot")
