from django.apps import AppConfig

from games.common.languages import lend_to_pure_modules


class CommonConfig(AppConfig):
    name = "games.common"
    label = "web"  # stored data names its table and its migrations so

    def ready(self) -> None:
        lend_to_pure_modules()
