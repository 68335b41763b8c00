"""What counts as a name, when two spellings are one person, and alphabetical order. No Django."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Generic, TypeVar

import regex
from pyuca import Collator

from games.words import I_SOUND, any_of
from games.words import gettext as _

Owner = TypeVar("Owner")

MAX_NAME = 60
# Between names that are typed together, whatever the page's language: a phone's may not be its
# owner's. A "Y" that ends a name is an initial. The scoring page's script is given this too.
SEPARATOR = (
    r"[\n,;，、،](?:\s*(?:and|&)\s)?|\s(?:and|&)\s"
    rf"| (?:und|et|y|e(?= {I_SOUND})) (?! *(?:[\r\n,;&]|$|(?:and|und|et|y) ))"
)

# Zero-width joiners shape emoji and several scripts, so a name keeps them; matching ignores them.
_JOINERS = "\u200c\u200d"
_FLAG_TAGS = range(0xE0020, 0xE0080)

# What `look_key` puts in place of each kind of character. static/scoring/names.js has a copy.
_LOOKALIKES = [
    # Letters and symbols that are drawn as a gap, such as the Hangul filler and the empty braille
    # cell. Unicode has no property for them.
    (regex.compile(r"[\u115f\u1160\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"), " "),
    # What is not drawn (Default Ignorable), but for the tags that make a black flag a country's.
    (
        regex.compile(r"(\U0001f3f4[\U000e0020-\U000e007f]+)|\p{DI}"),
        r"\1",
    ),
    # NFKC has turned an acute accent that was typed as an apostrophe into a space and U+0301.
    (regex.compile(r"(?:[\p{Quotation_Mark}`\u02b9\u02bb\u02bc\u02bd\u2032]| \u0301)+"), "'"),
    (regex.compile(r"\p{Dash}+"), "-"),
]


class BadName(ValueError):
    """The text cannot be a name. The message says why."""


def tidy(text: str) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    kept = "".join(character for character in text if _belongs(character))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def clean_name(text: str, limit: int = MAX_NAME) -> str:
    """A new name, as it is stored and shown."""
    name = stored_name(text, limit)
    if not look_key(name):
        raise BadName(_("A name cannot be blank."))
    return name


def stored_name(text: str, limit: int = MAX_NAME) -> str:
    """As `clean_name`, for a name that a site already holds. Version 0.1 took invisible ones."""
    if any(character == "\0" or unicodedata.category(character) == "Cs" for character in text):
        raise BadName(_("A name cannot hold NUL bytes or broken characters."))
    name = tidy(text)
    if not name_key(name):
        raise BadName(_("A name cannot be blank."))
    if len(name) > limit:
        raise BadName(
            _("“%(start)s…” is too long: a name has at most %(limit)s characters.")
            % {"start": name[:20], "limit": limit}
        )
    return name


def name_key(text: str) -> str:
    """Equal for "ann " and "Ann", but not "Ánn". It is stored, so it must never change."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(text)).casefold())
    return " ".join(folded.translate(dict.fromkeys(map(ord, _JOINERS))).split())


@lru_cache(maxsize=8192)
def look_key(text: str) -> str:
    """Equal for names that look the same, whatever their apostrophes. Empty if nothing shows."""
    key = name_key(text)
    for pattern, replacement in _LOOKALIKES:
        key = pattern.sub(replacement, key)
    return " ".join(unicodedata.normalize("NFC", key).split())


class Directory(Generic[Owner]):
    """Finds whom a typed name means, among owners that are given by their `name_key`.

    A group from version 0.1 may hold two names that look alike, so an exact spelling comes first.
    """

    def __init__(self, owners: Mapping[str, Owner]) -> None:
        self._exact: dict[str, Owner] = {}
        self._alike: dict[str, list[Owner]] = {}
        for key, owner in owners.items():
            self.add(key, owner)

    def add(self, name: str, owner: Owner) -> Owner:
        self._exact[name_key(name)] = owner
        if look := look_key(name):
            self._alike.setdefault(look, []).append(owner)
        return owner

    def find(self, name: str) -> Owner | None:
        if (key := name_key(name)) in self._exact:
            return self._exact[key]
        alike = list(dict.fromkeys(self._alike.get(look_key(name), ())))
        if len(alike) > 1:
            raise BadName(
                _(
                    "%(name)s could be %(players)s. "
                    "Rename one of them, or merge them if they are one person."
                )
                % {"name": tidy(name), "players": any_of(alike)}
            )
        return alike[0] if alike else None


@lru_cache(maxsize=8192)
def alphabetical(name: str) -> tuple[int, ...]:
    """A key for sorting in Unicode's standard order, which puts Émile between Ed and Eve."""
    return tuple(_collator().sort_key(name))


@cache
def _collator() -> Collator:
    return Collator()  # its table takes 12 MB, so only a process that sorts names loads it


def split_names(text: str) -> list[str]:
    """Three from "Ann, Bo and Cy", or from "Ana, Bea y Cris"."""
    return [name for part in re.split(SEPARATOR, text, flags=re.I) if (name := part.strip())]


def _belongs(character: str) -> bool:
    return (
        character.isspace()
        or character in _JOINERS
        or ord(character) in _FLAG_TAGS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
