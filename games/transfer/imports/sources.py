"""What a file with no name is called. That is stored and compared, so it is English until shown."""

from django.utils.translation import gettext, gettext_noop

PASTED = gettext_noop("Pasted cells")
UNNAMED = gettext_noop("A file")


def shown_source(source: str) -> str:
    return gettext(source) if source in (PASTED, UNNAMED) else source
