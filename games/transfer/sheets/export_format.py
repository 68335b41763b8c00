"""The shape of a group's JSON export, `palace-group/1`. docs/import-export.md describes it.

Its fields are named as in the models that they are for. Players are referred to by name, and
everything else by its position in its list. A field that a release did not write has a default.
"""

from datetime import date, datetime
from functools import lru_cache
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct, field

from games import limits as most
from games.names import MAX_NAME
from games.standings import MAX_TABLE, MIN_TABLE, Outcome, Rule, Ties
from games.transfer.sheets import limits
from games.words import gettext as _

FAMILY = "palace-group/"
FORMAT = f"{FAMILY}1"

_STORABLE = r"^[^\x00\ud800-\udfff]*$"  # no NUL, and no half of a surrogate pair

Text = Annotated[str, Meta(max_length=2 * limits.MAX_CELL_LENGTH, pattern=_STORABLE)]
User = Annotated[str, Meta(max_length=150, pattern=_STORABLE)]
Moment = Annotated[datetime, Meta(tz=True)]
Index = Annotated[int, Meta(ge=0, le=most.MAX_ROUNDS)]
Number = Annotated[int, Meta(ge=1, le=most.MAX_ROUNDS)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Meta(max_length=most.MAX_PLAYERS)]


class Part(Struct, kw_only=True, omit_defaults=True):
    def __post_init__(self) -> None:
        """msgspec has no bounds for dates."""
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), date):
                # In another time zone, a moment can fall in the year before.
                first = most.EARLIEST_DATE.year - isinstance(value, datetime)
                if not first <= value.year <= most.LATEST_DATE.year:
                    raise ValueError(
                        _("The year %(year)s of `%(field)s` is out of range")
                        % {"year": value.year, "field": name}
                    )


class Result(Part, kw_only=True):
    players: Names
    loser: Name | None = None
    winners: Names = ()
    places: Annotated[tuple[Number, ...], Meta(max_length=MAX_TABLE)] = ()

    @property
    def outcome(self) -> Outcome[str]:
        """Raises ValueError."""
        return _outcome(self.players, self.loser, self.winners, self.places)


@lru_cache(maxsize=4096)
def _outcome(
    players: Names, loser: str | None, winners: Names, places: tuple[int, ...]
) -> Outcome[str]:
    named = Outcome.of(players, loser, winners)
    if not places:
        return named
    if len(places) == len(players):
        placed = Outcome.from_places(dict(zip(players, places, strict=True)))
        if (placed.loser, set(placed.winners)) == (named.loser, set(named.winners)):
            return placed
    raise ValueError(_("Its places disagree with its players, loser or winners"))


class Group(Part, kw_only=True):
    name: str
    time_zone: Text
    house_rules: dict[str, Any] | None = None
    house_notes: Annotated[str, Meta(max_length=most.MAX_HOUSE_NOTES, pattern=_STORABLE)] = ""
    loser_title: str = most.LOSER_TITLE
    current: Index | None = None
    created_at: Moment


class Player(Part, kw_only=True):
    id: UUID
    name: str
    colour: Text | None = None
    emoji: Text = ""
    seated: bool = False
    archived: bool = False
    kept_table: Annotated[int, Meta(ge=1, le=most.MAX_TABLES)] | None = None


class Alias(Part, kw_only=True):
    player: str
    uuid: UUID = field(name="id")
    name_key: Text = field(name="name")
    until: Moment


class Walkover(Part, kw_only=True):
    player: str
    at: Moment
    heat: Number | None = None
    table: Annotated[int, Meta(ge=1, le=most.MAX_PLAYERS)] | None = None
    bye: str | None = None


class Championship(Part, kw_only=True):
    id: UUID
    number: Annotated[int, Meta(ge=1, le=most.MAX_CHAMPIONSHIPS)]
    name: str
    rule: Rule
    target: Number
    ties: Ties
    rules: dict[str, Any]
    created_at: Moment
    as_logged: bool | None = None
    ended_at: Moment | None = None
    ended_after_heats: Annotated[int, Meta(ge=1, le=most.MAX_HEATS)] | None = None
    table_size: Number | None = None
    present: Names = ()
    walkovers: Annotated[tuple[Walkover, ...], Meta(max_length=most.MAX_PLAYERS)] = ()


class HeatTable(Part, kw_only=True):
    id: UUID
    championship: Index
    heat: Number
    number: Annotated[int, Meta(ge=1, le=most.MAX_PLAYERS)]
    playoff: bool = False
    after_heats: Annotated[int, Meta(ge=1, le=most.MAX_HEATS)] | None = None
    players: Annotated[tuple[str, ...], Meta(min_length=MIN_TABLE, max_length=MAX_TABLE)]


class Session(Part, kw_only=True):
    id: UUID
    date: date | None
    first_at: Moment | None = None
    last_at: Moment | None = None


class Season(Part, kw_only=True):
    id: UUID
    name: str
    since: date
    until: date
    league: bool = False
    best: Annotated[int, Meta(ge=1, le=most.MAX_BEST)] | None = None


class Map(Part, kw_only=True):
    first: Text
    headings: dict[Text, Text]
    answers: dict[Text, tuple[Text | None, Text | None]]


class Version(Result, kw_only=True):
    """A round before or after an update, under the names that its players had `at` that time."""

    at: Moment
    day: date | None = None  # only if the update changed it


class Link(Part, kw_only=True):
    """A row that stands for a round which the group had already, and may have updated it."""

    row: Index
    round: UUID
    before: Version | None = None
    after: Version | None = None


class Import(Part, kw_only=True):
    id: UUID
    source: Annotated[str, Meta(max_length=limits.MAX_SOURCE, pattern=_STORABLE)]
    by: User
    at: Moment
    added: Index
    updated: Index = 0
    players: dict[Text, str]
    newcomers: Names
    maps: Annotated[tuple[Map, ...], Meta(max_length=limits.MAX_WORKSHEETS)] = ()
    links: Annotated[tuple[Link, ...], Meta(max_length=most.MAX_ROUNDS)] = ()
    memory: bytes


class Round(Result, kw_only=True):
    id: UUID
    session: Index
    championship: Index | None = None
    table: Index | None = None
    batch: Index | None = field(default=None, name="import")
    playoff: bool = False
    voided: bool = False
    played_at: Moment | None = None
    placed_at: Moment | None = None


class Change(Part, kw_only=True):
    at: Moment
    by: User
    text: Annotated[str, Meta(max_length=10_000, pattern=_STORABLE)]
    round: Index | None = None


class GroupExport(Struct, kw_only=True):
    group: Group
    players: Annotated[list[Player], Meta(max_length=most.MAX_PLAYERS)]
    aliases: Annotated[list[Alias], Meta(max_length=limits.MAX_ALIASES)] = []
    championships: Annotated[list[Championship], Meta(max_length=most.MAX_CHAMPIONSHIPS)]
    tables: Annotated[list[HeatTable], Meta(max_length=most.MAX_ROUNDS)] = []
    sessions: Annotated[list[Session], Meta(max_length=most.MAX_ROUNDS)]
    seasons: Annotated[list[Season], Meta(max_length=most.MAX_SEASONS)] = []
    imports: Annotated[list[Import], Meta(max_length=limits.MAX_IMPORTS)]
    rounds: Annotated[list[Round], Meta(max_length=most.MAX_ROUNDS)]
    changes: Annotated[list[Change], Meta(max_length=most.MAX_CHANGES)]
