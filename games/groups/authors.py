"""Who made a change, if they have no account. It is stored in English, and worded when shown."""

import re

from django.utils.translation import gettext, gettext_noop

from games.models import Role

NAMELESS = {
    # Translators: these three follow "by", in the log of changes.
    Role.VIEW: gettext_noop("someone with the view link"),
    Role.SCORE: gettext_noop("someone with the score link"),
    Role.ADMIN: gettext_noop("someone with the admin link"),
}
# Translators: it follows "by", in the log of changes.
TABLE_LINK = gettext_noop("the link of table %(number)s")


def author_in_words(by: str) -> str:
    """A username holds no space, so none is taken for one of these."""
    if table := re.fullmatch(TABLE_LINK % {"number": r"(\d+)"}, by):
        return gettext(TABLE_LINK) % {"number": table[1]}
    return gettext(by) if by in NAMELESS.values() else by
