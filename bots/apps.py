from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class BotsConfig(AppConfig):
    name = "bots"

    def ready(self) -> None:
        # By name, because models cannot be imported until the apps are loaded.
        residents: Any = import_module("bots.residents")
        post_migrate.connect(residents.install_house_bots, sender=self)
