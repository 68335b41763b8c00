"""The ways of winning a championship. Each owns its measure, its end and its words.

static/scoring/counting.js holds the phone's copy.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import ceil
from typing import ClassVar

from games.standings.columns import LOST, MISSED, PLAYED, TOTAL, WON, Column, as_score, if_roomy
from games.standings.outcome import BadOutcome, Outcome, Result, Who
from games.standings.ranking import Score
from games.standings.records import Record
from games.words import figure, ngettext
from games.words import gettext as _


class Rule(StrEnum):
    FEWEST_LOSSES = "fewest_losses"
    FIRST_TO_WINS = "first_to_wins"


@dataclass(frozen=True)
class Format(ABC):
    target: int

    measure: ClassVar[Result]  # what is counted, and so whom a tap names

    @abstractmethod
    def score(self, record: Record[Who]) -> Score:
        """What the table is ranked by, lowest first."""

    @abstractmethod
    def reached(self, rounds: int, most_wins: int) -> int:
        """How far towards the target these take it."""

    @abstractmethod
    def hopeful(self, records: Sequence[Record[Who]], left: int) -> list[Record[Who]]:
        """Who can still win."""

    def ranked(self, records: Sequence[Record[Who]], rounds: int) -> set[Who]:
        return _regulars(records, rounds)

    def has_room(self, rounds: int) -> bool:
        """Whether one more could join that many rounds without pushing another out."""
        return self.reached(rounds, most_wins=0) < self.target

    def check(self, outcome: Outcome[Who]) -> None:
        """Refuse a round that does not say what is counted."""
        if not outcome.draw and self.measure not in map(outcome.result, outcome.players):
            raise BadOutcome(
                _("This championship counts wins, so name the round’s winner.")
                if self.measure is Result.WON
                else _("This championship counts losses, so name the round’s loser.")
            )

    def why_unranked(self) -> str:
        return _("Unranked: sat in under half the rounds")

    @abstractmethod
    def columns(self, anyone_missed: bool) -> list[Column]: ...

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def heading(self, rounds: int) -> str:
        """Of the round that follows that many."""

    @abstractmethod
    def to_go(self, left: int) -> str: ...


class FewestLosses(Format):
    measure = Result.LOST

    def score(self, record: Record[Who]) -> Score:
        return record.charged

    def reached(self, rounds: int, most_wins: int) -> int:
        return rounds

    def hopeful(self, records: Sequence[Record[Who]], left: int) -> list[Record[Who]]:
        """Who could still at least tie for first, if everyone plays the remaining rounds."""
        regulars = _regulars(records, self.target, to_come=left)
        field = [record for record in records if record.player in regulars]
        scores = [record.charged for record in field]
        counts = Counter(scores)  # hundreds of people share a few scores

        def gaps(own: Score) -> list[int]:
            return [gap for s, n in counts.items() if s < own for gap in [ceil(own - s)] * n]

        near = {own for own in counts if self.can_catch_up(gaps(own), len(field), left)}
        return [record for record, own in zip(field, scores, strict=True) if own in near]

    def can_catch_up(self, gaps: Sequence[int], players: int, left: int) -> bool:
        """Whether what is left could deal each of those ahead that many losses."""
        return sum(gaps) <= left

    def columns(self, anyone_missed: bool) -> list[Column]:
        if anyone_missed:
            return [if_roomy(PLAYED), if_roomy(WON), LOST, if_roomy(MISSED), TOTAL]
        return [PLAYED, WON, as_score(LOST)]

    def __str__(self) -> str:
        return ngettext(
            "Fewest losses in %(count)s round", "Fewest losses in %(count)s rounds", self.target
        ) % {"count": figure(self.target)}

    def heading(self, rounds: int) -> str:
        return _("Round %(number)s of %(target)s") % {"number": rounds + 1, "target": self.target}

    def to_go(self, left: int) -> str:
        return ngettext("%(count)s round left", "%(count)s rounds left", left) % {
            "count": figure(left)
        }


@dataclass(frozen=True)
class Heats(FewestLosses):
    """Fewest losses at several tables. games.standings.heats adds it up, and no phone does."""

    table_size: int

    def can_catch_up(self, gaps: Sequence[int], players: int, left: int) -> bool:
        tables = ceil(players / self.table_size)
        return max(gaps, default=0) <= left and sum(gaps) <= left * tables

    def why_unranked(self) -> str:
        return _("Unranked: sat in under half the heats")

    def __str__(self) -> str:
        return ngettext(
            "Fewest losses in %(count)s heat, at tables of up to %(size)s",
            "Fewest losses in %(count)s heats, at tables of up to %(size)s",
            self.target,
        ) % {"count": self.target, "size": self.table_size}

    def heading(self, rounds: int) -> str:
        return ngettext(
            "After %(played)s of %(count)s heat", "After %(played)s of %(count)s heats", self.target
        ) % {"played": rounds, "count": self.target}

    def to_go(self, left: int) -> str:
        return ngettext("%(count)s heat left", "%(count)s heats left", left) % {"count": left}


class FirstToWins(Format):
    measure = Result.WON

    def score(self, record: Record[Who]) -> Score:
        return -record.wins

    def reached(self, rounds: int, most_wins: int) -> int:
        return most_wins

    def hopeful(self, records: Sequence[Record[Who]], left: int) -> list[Record[Who]]:
        return list(records)

    def ranked(self, records: Sequence[Record[Who]], rounds: int) -> set[Who]:
        """Everyone, since nothing is gained by sitting out."""
        return {record.player for record in records}

    def columns(self, anyone_missed: bool) -> list[Column]:
        return [PLAYED, LOST, as_score(WON)]

    def __str__(self) -> str:
        return ngettext("First to %(count)s win", "First to %(count)s wins", self.target) % {
            "count": figure(self.target)
        }

    def heading(self, rounds: int) -> str:
        return _("Round %(number)s") % {"number": rounds + 1}

    def to_go(self, left: int) -> str:
        return ngettext("%(count)s win from the title", "%(count)s wins from the title", left) % {
            "count": figure(left)
        }


FORMATS: dict[Rule, type[Format]] = {
    Rule.FEWEST_LOSSES: FewestLosses,
    Rule.FIRST_TO_WINS: FirstToWins,
}


def _regulars(records: Sequence[Record[Who]], rounds: int, to_come: int = 0) -> set[Who]:
    """Those who sat in at least half the rounds, or everyone if nobody did."""
    enough = {record.player for record in records if 2 * (record.rounds + to_come) >= rounds}
    return enough or {record.player for record in records}
