"""What the log of changes says about a group, its keys and its players."""

from django.utils.translation import gettext as _

from games.colours import colour_name
from games.common.log import Line
from games.models import Group, Role


class GroupRenamed(Line, frozen=True):
    old: str
    new: str

    def __str__(self) -> str:
        return _("Renamed the group from %(old)s to %(new)s.") % {"old": self.old, "new": self.new}


class TimeZoneChanged(Line, frozen=True):
    old: str
    new: str

    def __str__(self) -> str:
        zones = {"old": self.old, "new": self.new}
        return _("Changed the time zone from %(old)s to %(new)s.") % zones


class LoserTitleRenamed(Line, frozen=True):
    old: str
    new: str

    def __str__(self) -> str:
        old, new = (Group(loser_title=title).loser_word for title in (self.old, self.new))
        return _("Renamed the loser’s title from %(old)s to %(new)s.") % {"old": old, "new": new}


class GroupLinkRevoked(Line, frozen=True):
    role: Role

    def __str__(self) -> str:
        return {
            Role.VIEW: _("Revoked the view link."),
            Role.SCORE: _("Revoked the score link."),
            Role.ADMIN: _("Revoked the admin link."),
        }[self.role]


class PlayerRenamed(Line, frozen=True):
    old: str
    new: str

    def __str__(self) -> str:
        return _("Renamed %(old)s to %(new)s.") % {"old": self.old, "new": self.new}


class FaceChanged(Line, frozen=True):
    name: str
    colour: str
    emoji: str

    def __str__(self) -> str:
        face = {"name": self.name, "colour": colour_name(self.colour), "emoji": self.emoji}
        if self.emoji:
            return _("Changed %(name)s’s face to %(colour)s, with %(emoji)s.") % face
        return _("Changed %(name)s’s face to %(colour)s, with no emoji.") % face


class PlayerArchived(Line, frozen=True):
    name: str
    archived: bool

    def __str__(self) -> str:
        told = _("Archived %(name)s.") if self.archived else _("Brought back %(name)s.")
        return told % {"name": self.name}


class PlayerKeptAtTable(Line, frozen=True):
    name: str
    table: int | None

    def __str__(self) -> str:
        if self.table is None:
            return _("Let %(name)s move between tables.") % {"name": self.name}
        return _("Kept %(name)s at table %(number)s.") % {"name": self.name, "number": self.table}
