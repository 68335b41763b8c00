from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.module_loading import import_string


class PlayConfig(AppConfig):
    name = "bots.play"
    verbose_name = "Games against bots"

    def ready(self) -> None:
        user_logged_in.connect(import_string("bots.play.players.adopt_browser_games"))
