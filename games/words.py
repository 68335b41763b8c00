"""Words, numbers and lists in the reader's language, for code that must not import Django.

They are English until the site hands over Django's translations with `speak_through`.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, TypeVar, cast

Worded = TypeVar("Worded", bound=Callable[..., Any])

# Spanish says "Ana e Inés", and "siete u ocho".
I_SOUND = r"h?[ií](?![aeo])"
_O_SOUND = r"h?[oó]|8"


def _plain_number(value: float, places: int) -> str:
    return f"{value:,.{places}f}"


@dataclass
class _Voice:
    translations: Any = field(default_factory=NullTranslations)
    language: Callable[[], str | None] = str
    number: Callable[[float, int], str] = _plain_number


_voice = _Voice()


def speak_through(
    translations: Any, language: Callable[[], str | None], number: Callable[[float, int], str]
) -> None:
    """`translations` has `gettext` and its kin, and `language` names the one that they now give."""
    _voice.translations, _voice.language, _voice.number = translations, language, number


def gettext(message: str) -> str:
    return str(_voice.translations.gettext(message))


def ngettext(one: str, many: str, count: int) -> str:
    return str(_voice.translations.ngettext(one, many, count))


def pgettext(context: str, message: str) -> str:
    return str(_voice.translations.pgettext(context, message))


def npgettext(context: str, one: str, many: str, count: int) -> str:
    return str(_voice.translations.npgettext(context, one, many, count))


def gettext_noop(message: str) -> str:
    """Marks a constant for translators. Pass it to `gettext` when it is shown."""
    return message


def figure(value: float, places: int = 0) -> str:
    """1,234.5, or in German 1.234,5."""
    return _voice.number(value, places)


def percent(share: float, places: int = 0) -> str:
    """25% from 0.25."""
    # Translators: a percentage. %% is the sign itself.
    return gettext("%(number)s%%") % {"number": figure(share * 100, places)}


def labelled(label: object, detail: str) -> str:
    """Row 3: it names no loser. French puts a space before the colon. The label may be empty."""
    if not label:
        return detail
    return gettext("%(label)s: %(detail)s") % {"label": label, "detail": detail}


def listed(items: Iterable[object]) -> str:
    """Ann, Bo and Cy."""
    names = [str(item) for item in items]
    if names and re.match(I_SOUND, names[-1], re.I):
        return _ending(names, pgettext("before the sound of ee", "%(others)s and %(last)s"))
    return _ending(names, gettext("%(others)s and %(last)s"))


def any_of(items: Iterable[object]) -> str:
    """Ann, Bo or Cy."""
    names = [str(item) for item in items]
    if names and re.match(_O_SOUND, names[-1], re.I):
        return _ending(names, pgettext("before the sound of o", "%(others)s or %(last)s"))
    return _ending(names, gettext("%(others)s or %(last)s"))


def _ending(names: list[str], pattern: str) -> str:
    if len(names) < 2:
        return "".join(names)
    return pattern % {"others": ", ".join(names[:-1]), "last": names[-1]}


def cached_by_language(most: int) -> Callable[[Worded], Worded]:
    """`lru_cache` for a function that returns words."""

    def decorate(function: Worded) -> Worded:
        @lru_cache(most)
        def cached(language: str | None, /, *args: Hashable, **kwargs: Hashable) -> Any:
            return function(*args, **kwargs)

        @wraps(function)
        def in_present_language(*args: Hashable, **kwargs: Hashable) -> Any:
            return cached(_voice.language(), *args, **kwargs)

        return cast(Worded, in_present_language)

    return decorate
