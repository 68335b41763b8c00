"""What the log of changes says of a merge."""

from django.utils.translation import gettext as _

from games.common.log import Line


class PlayersMerged(Line, frozen=True):
    duplicate: str
    into: str

    def __str__(self) -> str:
        words = _("Merged %(duplicate)s into %(into)s.")
        return words % {"duplicate": self.duplicate, "into": self.into}
