"""Whether a room's game is logged in its group: stored as facts, and worded for each reader."""

from enum import StrEnum, auto
from typing import Any

import msgspec
from django.utils.translation import gettext, gettext_noop

from bots.rooms.models import StoredGame
from games.common.log import NamedChampionship
from games.words import listed


class Kind(StrEnum):
    """The values are stored, so never change one."""

    # What a deal promises.
    REVOKED = auto()
    BOT_SEATED = auto()
    ONE_PLAYER = auto()
    CASUAL = auto()
    CHAMPIONSHIP = auto()
    PLAYOFF = auto()
    SEVERAL_TABLES = auto()
    CHAMPIONSHIP_OVER = auto()
    AWAITS_PLAYOFF = auto()
    # What came of it.
    WAS_LOGGED = auto()
    WAS_CASUAL = auto()
    WAS_CALLED_OFF = auto()
    WAS_REVOKED = auto()
    WAS_REFUSED = auto()


_BEFORE_THE_DEAL = {
    Kind.REVOKED: gettext_noop(
        "The next game is not logged: the group’s link that opened this room has been revoked, "
        "or the group deleted."
    ),
    Kind.BOT_SEATED: gettext_noop("The next game is not logged, since a bot has a seat."),
    Kind.ONE_PLAYER: gettext_noop(
        "The next game is not logged, since %(names)s are one player in the group."
    ),
    Kind.CASUAL: gettext_noop("The next game is logged as a casual round."),
    Kind.CHAMPIONSHIP: gettext_noop("The next game is logged in %(championship)s."),
    Kind.PLAYOFF: gettext_noop(
        "The next game is a playoff in %(championship)s, between %(names)s."
    ),
    Kind.SEVERAL_TABLES: gettext_noop(
        "The next game is logged as a casual round, since %(championship)s is played at several "
        "tables, which a room cannot join."
    ),
    Kind.CHAMPIONSHIP_OVER: gettext_noop(
        "The next game is logged as a casual round, since %(championship)s is over."
    ),
    Kind.AWAITS_PLAYOFF: gettext_noop(
        "The next game is logged as a casual round, since %(championship)s awaits a playoff "
        "between %(names)s."
    ),
}
_ONCE_DEALT = {
    Kind.REVOKED: gettext_noop(
        "This game is not logged: the group’s link that opened this room has been revoked, "
        "or the group deleted."
    ),
    Kind.BOT_SEATED: gettext_noop("This game is not logged, since a bot has a seat."),
    Kind.ONE_PLAYER: gettext_noop(
        "This game is not logged, since %(names)s are one player in the group."
    ),
    Kind.CASUAL: gettext_noop("This game is logged as a casual round."),
    Kind.CHAMPIONSHIP: gettext_noop("This game is logged in %(championship)s."),
    Kind.PLAYOFF: gettext_noop("This game is a playoff in %(championship)s, between %(names)s."),
    Kind.SEVERAL_TABLES: gettext_noop(
        "This game is logged as a casual round, since %(championship)s is played at several "
        "tables, which a room cannot join."
    ),
    Kind.CHAMPIONSHIP_OVER: gettext_noop(
        "This game is logged as a casual round, since %(championship)s is over."
    ),
    Kind.AWAITS_PLAYOFF: gettext_noop(
        "This game is logged as a casual round, since %(championship)s awaits a playoff "
        "between %(names)s."
    ),
    Kind.WAS_LOGGED: gettext_noop("Logged in %(championship)s."),
    Kind.WAS_CASUAL: gettext_noop("Logged as a casual round."),
    Kind.WAS_CALLED_OFF: gettext_noop("This game was not logged."),
    Kind.WAS_REVOKED: gettext_noop(
        "This game was not logged: the group’s link that opened this room has been revoked, "
        "or the group deleted."
    ),
    # Translators: the refusal is a whole sentence.
    Kind.WAS_REFUSED: gettext_noop("This game was not logged. %(refusal)s"),
}


class Fate(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Kind
    championship: NamedChampionship | None = None
    names: tuple[str, ...] = ()
    refusal: str = ""  # the group's, in English

    def facts(self) -> Any:
        """For `StoredGame.fate`."""
        return msgspec.to_builtins(self)

    def before_the_deal(self) -> str:
        return self._worded(_BEFORE_THE_DEAL[self.kind])

    def once_dealt(self) -> str:
        return self._worded(_ONCE_DEALT[self.kind])

    def _worded(self, message: str) -> str:
        return gettext(message) % {
            "championship": self.championship,
            "names": listed(self.names),
            # One that holds a name or a number is not in the catalogue, and stays English.
            "refusal": self.refusal and gettext(self.refusal),
        }


def fate_in_words(stored: StoredGame) -> str:
    """A game from before fates were stored has only its English note."""
    return msgspec.convert(stored.fate, Fate).once_dealt() if stored.fate else stored.log_note
