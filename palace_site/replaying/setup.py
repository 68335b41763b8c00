"""Enough of Django for the site's words and its viewer, with no data folder or database."""

from pathlib import Path

import django
from django.conf import settings

SITE = Path(__file__).parent.parent


def set_up() -> None:
    if settings.configured:
        return
    settings.configure(
        INSTALLED_APPS=["games.rulebook", "games.common"],
        STATIC_URL="/static/",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "DIRS": [SITE / "templates"],
            }
        ],
        STATICFILES_DIRS=[SITE / "static", *(SITE.parent / "games").glob("**/static")],
        LANGUAGE_CODE="en-gb",
        USE_I18N=False,
    )
    django.setup()
