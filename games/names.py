"""What counts as a name, and when two spellings are one person. No Django here."""

import re
import unicodedata

MAX_NAME = 60
# Between names that are typed together. The scoring page's script is given this pattern too.
SEPARATOR = r"[\n,;，、،](?:\s*(?:and|&)\s)?|\s(?:and|&)\s"

# Zero-width joiners shape emoji and several scripts, so a name keeps them; matching ignores them.
_JOINERS = "\u200c\u200d"
_FLAG_TAGS = range(0xE0020, 0xE0080)


class BadName(ValueError):
    """The text cannot be a name. The message says why."""


def tidy(text: str) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    kept = "".join(character for character in text if _belongs(character))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def clean_name(text: str, limit: int = MAX_NAME) -> str:
    """The name as it is stored and shown."""
    if any(character == "\0" or unicodedata.category(character) == "Cs" for character in text):
        raise BadName("A name cannot hold NUL bytes or broken characters.")
    name = tidy(text)
    if not name_key(name):
        raise BadName("A name cannot be blank.")
    if len(name) > limit:
        raise BadName(f"“{name[:20]}…” is too long: a name has at most {limit} characters.")
    return name


def name_key(text: str) -> str:
    """Equal for two spellings of one name: "ann " and "Ann", but not "Ánn"."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(text)).casefold())
    return " ".join(folded.translate(dict.fromkeys(map(ord, _JOINERS))).split())


def split_names(text: str) -> list[str]:
    """Three from "Ann, Bo and Cy"."""
    return [name for part in re.split(SEPARATOR, text, flags=re.I) if (name := part.strip())]


def _belongs(character: str) -> bool:
    return (
        character.isspace()
        or character in _JOINERS
        or ord(character) in _FLAG_TAGS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
