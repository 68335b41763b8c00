"""Django's side of speaking the reader's language."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.conf import settings
from django.utils import translation
from django.utils.formats import number_format

from games import words


def in_english() -> AbstractContextManager[None]:
    """For what is stored, exported or sent to a program, whoever asked for it."""
    return translation.override(settings.LANGUAGE_CODE)


def in_every_language(words: Callable[[], str]) -> dict[str, str]:
    worded = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            worded[language] = words()
    return worded


def cache_key(key: str, prefix: str, version: int) -> str:
    """Each language has its own entries, so that nobody is shown what was worded for another."""
    return f"{translation.get_language()}:{key}"


def lend_to_pure_modules() -> None:
    words.speak_through(translation, translation.get_language, _figure)


def _figure(value: float, places: int) -> str:
    return number_format(f"{value:.{places}f}", force_grouping=True)  # Django's would not round
