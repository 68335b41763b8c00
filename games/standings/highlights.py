"""What is worth telling of a stretch of rounds. Players are numbers."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from games.standings.form import Loss
from games.standings.records import Record

ENOUGH_TO_COMPARE = 5  # rounds, on each side

Evening = TypeVar("Evening", bound=Hashable)


class Improvement(NamedTuple):
    player: int
    before: Fraction  # losses against chance
    after: Fraction


class Nemesis(NamedTuple):
    """Over the rounds in which both sat."""

    player: int
    rival: int
    rounds: int
    losses: int
    rival_losses: int


def records_of(losses: Iterable[Loss]) -> list[Record[int]]:
    records: dict[int, Record[int]] = {}
    for (players, loser), times in _kinds(losses).items():
        for player in players:
            record = records.setdefault(player, Record(player))
            record.rounds += times
            record.losses += times * (player == loser)
            record.expected += Fraction(times, len(players))
    return list(records.values())


def most_improved(
    before: Sequence[Record[int]], after: Sequence[Record[int]]
) -> list[Improvement] | None:
    """All whose losses against chance fell the most. None if nobody played enough in both."""
    then, now = _comparable(before), _comparable(after)
    both = [Improvement(player, then[player], now[player]) for player in now if player in then]
    best = max((each.before - each.after for each in both), default=None)
    return None if best is None else [e for e in both if e.before - e.after == best > 0]


def worst_nights(evenings: Mapping[Evening, Sequence[Loss]]) -> list[tuple[Evening, int, int, int]]:
    """The most losses in one evening, and of those the fewest rounds. A player's latest is given.

    Each is an evening, a player, their losses and their rounds.
    """
    counts = {key: Counter(loss.loser for loss in own) for key, own in evenings.items()}
    most = max((n for own in counts.values() for n in own.values()), default=0)
    worst = [
        (key, player, most, sum(player in loss.players for loss in evenings[key]))
        for key, own in counts.items()
        for player, lost in own.items()
        if lost == most
    ]
    fewest = min((rounds for *_, rounds in worst), default=0)
    return list({night[1]: night for night in worst if night[-1] == fewest}.values())


def nemeses(losses: Iterable[Loss]) -> list[Nemesis]:
    """For each player, whoever lost the most rounds fewer than they did when both sat in.

    Of equals it is the one who took fewer rounds over it.
    """
    together: Counter[tuple[int, int]] = Counter()
    lost_to: Counter[tuple[int, int]] = Counter()
    for (players, loser), times in _kinds(losses).items():
        for rival in players:
            lost_to[loser, rival] += times
            for player in players:
                together[player, rival] += times
    pairs = [
        Nemesis(player, rival, together[player, rival], lost, lost_to[rival, player])
        for (player, rival), lost in lost_to.items()
        if lost > lost_to[rival, player]
    ]
    pairs.sort(key=lambda pair: (pair.losses - pair.rival_losses, -pair.rounds, -pair.rival))
    return list({pair.player: pair for pair in pairs}.values())


def _kinds(losses: Iterable[Loss]) -> Counter[tuple[frozenset[int], int]]:
    return Counter((frozenset(loss.players), loss.loser) for loss in losses)


def _comparable(records: Sequence[Record[int]]) -> dict[int, Fraction]:
    """Those with a few rounds, and a quarter of the busiest player's, so that luck is not all."""
    busiest = max((record.rounds for record in records), default=0)
    return {
        record.player: record.against_chance
        for record in records
        if record.against_chance is not None
        and record.rounds >= max(ENOUGH_TO_COMPARE, busiest / 4)
    }
