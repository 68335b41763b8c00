"""The names that the site gives. They are stored in English, and worded when they are shown."""

import re

from django.utils.translation import pgettext_lazy

PLAYER = "Player"  # a game against bots asks for no name
HOST = "Host"
DELETED_PERSON, DELETED_BOT = "Deleted user", "Deleted bot"

_WORDS = {
    PLAYER: pgettext_lazy("in place of a name", "Player"),
    HOST: pgettext_lazy("in place of a name", "Host"),
    DELETED_PERSON: pgettext_lazy("in place of a name", "Deleted user"),
    DELETED_BOT: pgettext_lazy("in place of a name", "Deleted bot"),
}
_GIVEN = re.compile(f"({'|'.join(_WORDS)})( [IVX]+)?")  # a second at one table has a numeral


def worded_name(name: str) -> str:
    """Any other name stays as it is."""
    given = _GIVEN.fullmatch(name)
    return f"{_WORDS[given[1]]}{given[2] or ''}" if given else name
