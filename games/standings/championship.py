"""Where a championship stands, from its rounds in the order that they were played.

What a round means is never stored. It follows from the rounds before it, so the same rounds give
the same table in whatever order they arrive. static/scoring/counting.js holds the phone's copy.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic

from games.standings.formats import FORMATS, FewestLosses, Format, Heats, Rule
from games.standings.outcome import Outcome, Who
from games.standings.ranking import Metric, Ranked, leaders, rank
from games.standings.records import Record, tally
from games.words import gettext, gettext_noop

PLAYOFF_FORMAT = FewestLosses(target=1)  # each round of a playoff puts its loser out


class Ties(StrEnum):
    SHARED = "shared"
    PLAYOFF = "playoff"


@dataclass(frozen=True)
class Terms:
    """What the players agreed. `target` is in the unit of the rule's format."""

    rule: Rule
    target: int
    ties: Ties = Ties.SHARED
    table_size: int | None = None  # given, it is played in heats, at several tables

    @property
    def format(self) -> Format:
        if self.table_size:
            return Heats(self.target, self.table_size)
        return FORMATS[self.rule](self.target)

    def reachable_in(self, rounds: int) -> bool:
        """Whether that many rounds could be enough, however they went."""
        return self.format.reached(rounds, most_wins=rounds) >= self.target

    def check(self, outcome: Outcome[Who], playoff: bool = False) -> None:
        """Refuse a round that does not say what this championship counts."""
        (PLAYOFF_FORMAT if playoff else self.format).check(outcome)


@dataclass(frozen=True)
class ForPlayoff(Generic[Who]):
    """A round that was dealt as a playoff round. No correction makes it an ordinary one."""

    outcome: Outcome[Who]


class Part(StrEnum):
    """What a round turned out to be."""

    ORDINARY = "ordinary"
    PLAYOFF = "playoff"
    IDLE_PLAYOFF = "idle_playoff"  # for a tie that is no more, or without all who are still in
    AFTER_END = "after_end"

    @property
    def counts(self) -> bool:
        return self in (Part.ORDINARY, Part.PLAYOFF)

    @property
    def is_playoff(self) -> bool:
        return self in (Part.PLAYOFF, Part.IDLE_PLAYOFF)

    @property
    def label(self) -> str:
        return gettext(_LABELS[self]) if self in _LABELS else ""


_LABELS = {
    Part.PLAYOFF: gettext_noop("Playoff"),
    Part.IDLE_PLAYOFF: gettext_noop("Playoff, not counted"),
    Part.AFTER_END: gettext_noop("After the end, not counted"),
}


@dataclass(frozen=True)
class Progress(Generic[Who]):
    table: list[Ranked[Record[Who]]]
    rounds: int  # those that count in the table, so no playoff rounds
    reached: int  # towards the target: rounds played, or the leader's wins
    left: int
    contenders: list[Who]  # who can still win
    finished: bool
    parts: list[Part] = field(default_factory=list)  # of each round given, in turn
    walkovers: list[Who] = field(default_factory=list)  # who left the playoff unbeaten, in turn

    @property
    def in_playoff(self) -> bool:
        return self.left == 0 and not self.finished

    @property
    def anyone_missed(self) -> bool:
        return any(row.entry.missed for row in self.table)

    @property
    def after_end(self) -> int:
        return self.parts.count(Part.AFTER_END)

    @property
    def champions(self) -> list[Who]:
        return self.contenders if self.finished else []


Played = Outcome[Who] | ForPlayoff[Who]


def progress(
    terms: Terms,
    rounds: Sequence[Played[Who]],
    playoffs: Sequence[Outcome[Who]] = (),
    *,
    ends_after: int | None = None,
    walkovers: Mapping[Who, int] | None = None,
) -> Progress[Who]:
    """The state of a championship after these rounds, oldest first, and then these playoffs.

    If it was finished early, `ends_after` says how many of the rounds came before that.
    `walkovers` says the same of each player who left the playoff, in the order that they left.
    """
    format_, played = terms.format, [*rounds, *map(ForPlayoff, playoffs)]
    parts, ordinary, reached = _up_to_the_target(format_, played[:ends_after])
    records = tally(ordinary)
    ranked = format_.ranked(records, len(ordinary))

    def table_by(*metrics: Metric[Record[Who]]) -> list[Ranked[Record[Who]]]:
        return rank(records, [format_.score, *metrics], lambda record: record.player in ranked)

    table = table_by()
    if not ends_after and (left := terms.target - reached):
        hopeful = [record.player for record in format_.hopeful([row.entry for row in table], left)]
        return Progress(table, len(ordinary), reached, left, hopeful, False, parts)

    still_in = [record.player for record in leaders(table)]
    out: list[Who] = []
    leavers, gone = walkovers or {}, []

    def decided() -> bool:
        return terms.ties is Ties.SHARED or len(still_in) == 1

    def walk_over(players: Sequence[Who]) -> None:
        for player in players:
            if player in still_in and not decided():
                still_in.remove(player)
                out.insert(0, player)
                gone.append(player)

    for round_ in played[len(parts) :]:
        outcome = round_.outcome if isinstance(round_, ForPlayoff) else round_
        walk_over([player for player, after in leavers.items() if after <= len(parts)])
        # The others may have played on before anyone recorded the walkover.
        absent = [player for player in leavers if player not in outcome.players]
        rest = [player for player in still_in if player not in absent]
        if decided() or len(rest) < 2 or not _plays_off(outcome, rest):
            parts.append(Part.AFTER_END if outcome is round_ else Part.IDLE_PLAYOFF)
            continue
        walk_over(absent)
        parts.append(Part.PLAYOFF)
        if outcome.loser is not None:
            still_in.remove(outcome.loser)
            out.insert(0, outcome.loser)
    walk_over(list(leavers))
    table = table_by(lambda record: out.index(record.player) + 1 if record.player in out else 0)
    return Progress(table, len(ordinary), reached, 0, still_in, decided(), parts, gone)


def _up_to_the_target(
    format_: Format, played: Sequence[Played[Who]]
) -> tuple[list[Part], list[Outcome[Who]], int]:
    """The parts of the rounds until then, those of them that count, and how far they reach."""
    parts, ordinary, reached, most_wins = [], [], 0, 0
    wins: Counter[Who] = Counter()
    for round_ in played:
        if reached == format_.target:
            break
        if isinstance(round_, ForPlayoff):
            parts.append(Part.IDLE_PLAYOFF)
            continue
        parts.append(Part.ORDINARY)
        ordinary.append(round_)
        for winner in round_.winners:
            wins[winner] += 1
            most_wins = max(most_wins, wins[winner])
        reached = format_.reached(len(ordinary), most_wins)
    return parts, ordinary, reached


def _plays_off(outcome: Outcome[Who], still_in: Sequence[Who]) -> bool:
    """Others may be listed too: a phone with no signal may not know who has dropped out."""
    return set(still_in) <= set(outcome.players) and (outcome.draw or outcome.loser in still_in)
