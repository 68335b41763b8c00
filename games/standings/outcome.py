"""What a round's loser, winner, order or draw means."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from games.words import gettext as _

Who = TypeVar("Who", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)

MIN_TABLE = 2
MAX_TABLE = 12


class BadOutcome(ValueError):
    """The round cannot have gone as described. The message says why, in a player's words."""


class Result(StrEnum):
    """What a round gave one player."""

    LOST = "lost"
    WON = "won"
    PLAYED = "played"

    @property
    def person(self) -> str:
        """For programs and the names of fields, as is `plural`. Neither is shown to a reader."""
        return {"lost": "loser", "won": "winner", "played": "player"}[self]

    @property
    def plural(self) -> str:
        return {"lost": "losses", "won": "wins", "played": "rounds"}[self]


@dataclass(frozen=True, slots=True)
class Outcome(Generic[Who]):
    """Who sat in a round and how it ended.

    Build one with `of`, `from_order`, `from_places` or `reported`: they check it, and fill in
    what follows from it.
    """

    players: tuple[Who, ...]
    loser: Who | None = None
    winners: tuple[Who, ...] = ()
    places: tuple[int, ...] | None = None  # of `players`, from 1, when the whole order is known

    @classmethod
    def of(
        cls, players: Iterable[Who], loser: Who | None = None, winners: Iterable[Who] = ()
    ) -> "Outcome[Who]":
        """With neither loser nor winner it is a draw. At a table of two, either names both."""
        table, winners = _table(players), tuple(dict.fromkeys(winners))
        for named in winners if loser is None else (loser, *winners):
            if named not in table:
                raise BadOutcome(_("%(name)s is not among this round’s players.") % {"name": named})
        if loser in winners:
            raise BadOutcome(_("%(name)s cannot both win and lose a round.") % {"name": loser})
        if len(winners) == len(table):
            return cls(table)
        if loser is None and len(winners) == len(table) - 1:
            loser = next(player for player in table if player not in winners)
        if loser is not None and len(table) == 2:
            winners = tuple(player for player in table if player != loser)
        return cls(table, loser, tuple(player for player in table if player in winners))

    @classmethod
    def from_order(cls, order: Iterable[Who]) -> "Outcome[Who]":
        """From everyone in the order they went out: the winner first, the loser last."""
        table = _table(order)
        return cls(table, table[-1], table[:1], tuple(range(1, len(table) + 1)))

    @classmethod
    def from_places(cls, places: Mapping[Who, int]) -> "Outcome[Who]":
        """All in the best place win; the worst loses only if alone there; all level is a draw."""
        table = _table(sorted(places, key=places.__getitem__))
        given = [places[player] for player in table]
        if given[0] == given[-1]:
            return cls(table)
        loser = table[-1] if given[-1] != given[-2] else None
        shared = tuple(given.index(place) + 1 for place in given)
        return cls(table, loser, table[: given.count(given[0])], shared)

    @classmethod
    def reported(
        cls,
        players: Sequence[Who],
        loser: Who | None = None,
        winner: Who | None = None,
        order: Sequence[Who] = (),
        draw: bool = False,
        winners: Sequence[Who] = (),
        places: Sequence[int] = (),
    ) -> "Outcome[Who]":
        """From a form or a request, where saying nothing is a mistake rather than a draw.

        `winners` is for a tie, as are `places`, which go with `order`.
        """
        if winner is not None:
            if set(winners) - {winner}:
                raise BadOutcome(_("Name one winner or several winners, but not both."))
            winners = [winner]
        named = loser is not None or bool(winners) or bool(order)
        if draw and named:
            raise BadOutcome(_("A draw has no loser, winner or order."))
        if not draw and not named:
            raise BadOutcome(
                _("Name the loser, the winner or the order, or call the round a draw.")
            )
        if places and len(places) != len(order):
            raise BadOutcome(_("Give one place for each name in the order."))
        if not order:
            return cls.of(players, loser, winners)
        if players and set(_table(players)) != set(order):
            raise BadOutcome(_("The order must name each of the round’s players, and nobody else."))
        outcome = cls.from_order(order)
        if places:
            outcome = cls.from_places(dict(zip(order, places, strict=True)))
        if loser not in (None, outcome.loser) or set(winners) not in (set(), set(outcome.winners)):
            raise BadOutcome(_("The order must start with the winner and end with the loser."))
        return outcome

    @property
    def draw(self) -> bool:
        return self.loser is None and not self.winners

    def result(self, player: Who) -> Result:
        if player == self.loser:
            return Result.LOST
        return Result.WON if player in self.winners else Result.PLAYED

    def place(self, player: Who) -> int | None:
        return self.places[self.players.index(player)] if self.places else None

    def renamed(self, rename: Callable[[Who], Other]) -> "Outcome[Other]":
        """The same round with its players known another way, say by id rather than by name."""
        return Outcome(
            _table(map(rename, self.players)),
            None if self.loser is None else rename(self.loser),
            tuple(map(rename, self.winners)),
            self.places,
        )

    def resembles(self, other: "Outcome[Who]") -> bool:
        """Could these be two accounts of one round? One may say more than the other."""
        if set(self.players) != set(other.players) or self.draw != other.draw:
            return False
        if self.loser is not None and other.loser is not None:
            return self.loser == other.loser
        return not (self.winners and other.winners) or set(self.winners) == set(other.winners)


def from_seats(seats: Iterable[tuple[Who, str, int | None]]) -> Outcome[Who]:
    """A stored round, from each player's result and place."""
    players, results, places = zip(*seats, strict=True)
    return Outcome(
        players,
        players[results.index(Result.LOST)] if Result.LOST in results else None,
        tuple(who for who, result in zip(players, results, strict=True) if result == Result.WON),
        None if None in places else places,
    )


def _table(players: Iterable[Who]) -> tuple[Who, ...]:
    table = tuple(players)
    if not MIN_TABLE <= len(table) <= MAX_TABLE:
        sizes = {"fewest": MIN_TABLE, "most": MAX_TABLE, "count": len(table)}
        raise BadOutcome(_("A round needs %(fewest)s to %(most)s players, not %(count)s.") % sizes)
    if len(set(table)) < len(table):
        twice = next(player for player in table if table.count(player) > 1)
        raise BadOutcome(_("%(name)s is named twice in one round.") % {"name": twice})
    return table
