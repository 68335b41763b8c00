from importlib import import_module

from django.apps import AppConfig


class PalaceSiteConfig(AppConfig):
    name = "palace_site"

    def ready(self) -> None:
        # Without this, tasks bind to Celery's default app, which has no broker. It is not in
        # __init__.py so that commands which need no broker load neither Celery nor Django.
        import_module("palace_site.celery")
