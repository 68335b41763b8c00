"""Where a championship stands: its table, who can still win, and its champions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import ceil
from typing import Generic

from games.standings.outcome import BadOutcome, Outcome, Who
from games.standings.ranking import Metric, Ranked, fewest, leaders, most, rank
from games.standings.records import Record, tally


class Rule(StrEnum):
    FEWEST_LOSSES = "fewest_losses"
    FIRST_TO_WINS = "first_to_wins"


class Ties(StrEnum):
    SHARED = "shared"
    PLAYOFF = "playoff"


@dataclass(frozen=True)
class Terms:
    """What the players agreed. `target` is a number of rounds, or of wins."""

    rule: Rule
    target: int
    ties: Ties = Ties.SHARED

    def reachable_in(self, rounds: int) -> bool:
        """Whether that many rounds could be enough, under either rule."""
        return rounds >= self.target

    def check(self, outcome: Outcome[Who], playoff: bool = False) -> None:
        """Refuse a round that does not say what this championship counts."""
        if outcome.draw:
            return
        if self.rule is Rule.FIRST_TO_WINS and not playoff:
            if not outcome.winners:
                raise BadOutcome("This championship counts wins, so name the round’s winner.")
        elif outcome.loser is None:
            raise BadOutcome("This championship counts losses, so name the round’s loser.")


@dataclass(frozen=True)
class Progress(Generic[Who]):
    table: list[Ranked[Record[Who]]]
    rounds: int  # those that count in the table, so no playoff rounds
    reached: int  # towards the target: rounds played, or the leader's wins
    left: int
    contenders: list[Who]  # who can still win
    finished: bool

    @property
    def in_playoff(self) -> bool:
        return self.left == 0 and not self.finished

    @property
    def anyone_missed(self) -> bool:
        return any(row.entry.missed for row in self.table)

    @property
    def champions(self) -> list[Who]:
        return self.contenders if self.finished else []


def progress(
    terms: Terms, rounds: Sequence[Outcome[Who]], playoffs: Sequence[Outcome[Who]] = ()
) -> Progress[Who]:
    """The state of a championship after these rounds, oldest first."""
    by_wins = terms.rule is Rule.FIRST_TO_WINS
    rounds = _until_won(rounds, terms.target) if by_wins else rounds[: terms.target]
    records = tally(rounds)
    reached = max((record.wins for record in records), default=0) if by_wins else len(rounds)
    left = terms.target - reached

    ranked = _regulars(records, len(rounds))
    if by_wins:  # wins are not gained by sitting out, so reaching the target is enough
        ranked |= {record.player for record in records if record.wins == terms.target}

    def qualified(record: Record[Who]) -> bool:
        return record.player in ranked

    metrics: list[Metric[Record[Who]]] = [
        most(lambda record: record.wins) if by_wins else fewest(lambda record: record.charged)
    ]
    table = rank(records, metrics, qualified)
    if left:
        best_first = [row.entry for row in table]
        hopeful = best_first if by_wins else _can_catch_up(best_first, terms.target, left)
        return Progress(table, len(rounds), reached, left, [each.player for each in hopeful], False)

    tied = [record.player for record in leaders(table)]
    if terms.ties is Ties.SHARED:
        return Progress(table, len(rounds), reached, 0, tied, True)
    out = _dropouts(tied, playoffs)
    metrics.append(fewest(lambda r: len(out) - out.index(r.player) if r.player in out else 0))
    still_in = [player for player in tied if player not in out]
    return Progress(
        rank(records, metrics, qualified), len(rounds), reached, 0, still_in, len(still_in) == 1
    )


def _until_won(rounds: Sequence[Outcome[Who]], target: int) -> Sequence[Outcome[Who]]:
    """A correction can show that someone reached the target earlier than the table thought."""
    wins: Counter[Who] = Counter()
    for number, outcome in enumerate(rounds, 1):
        wins.update(outcome.winners)
        if any(wins[winner] == target for winner in outcome.winners):
            return rounds[:number]
    return rounds


def _regulars(records: Sequence[Record[Who]], rounds: int, to_come: int = 0) -> set[Who]:
    """Those who sat in at least half the rounds, or everyone if nobody did."""
    enough = {record.player for record in records if 2 * (record.rounds + to_come) >= rounds}
    return enough or {record.player for record in records}


def _can_catch_up(records: Sequence[Record[Who]], target: int, left: int) -> list[Record[Who]]:
    """Who could still at least tie for first, if everyone plays the remaining rounds."""
    regulars = _regulars(records, target, to_come=left)
    field = [record for record in records if record.player in regulars]
    scores = [record.charged for record in field]
    return [
        record
        for record, own in zip(field, scores, strict=True)
        if sum(ceil(own - rival) for rival in scores if rival < own) <= left
    ]


def _dropouts(tied: Sequence[Who], playoffs: Sequence[Outcome[Who]]) -> list[Who]:
    """Who lost a playoff round, in order.

    A correction can change who was tied. A round then counts only if all still in sat in it.
    """
    still_in, out = set(tied), []
    for outcome in playoffs:
        loser = outcome.loser
        if loser is None or len(still_in) == 1:
            continue
        if loser in still_in and still_in <= set(outcome.players):
            still_in.remove(loser)
            out.append(loser)
    return out
