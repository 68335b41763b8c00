"""What a finished championship's terms may have been, going by its rounds alone."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from games.standings.championship import Terms, Ties, progress
from games.standings.formats import Rule
from games.standings.outcome import MAX_TABLE, Outcome, Who


class Likely(NamedTuple):
    terms: Terms
    champions: frozenset[Hashable]


def likely_terms(rounds: Sequence[Outcome[Who]]) -> list[Likely]:
    """For each rule that fits, the likeliest terms under which the last of these rounds ends it."""
    found: dict[Rule, Likely] = {}
    for terms in _candidates(rounds):
        state = progress(terms, rounds)
        if state.finished and all(part.counts for part in state.parts):
            found.setdefault(terms.rule, Likely(terms, frozenset(state.champions)))
    return list(found.values())


def _candidates(rounds: Sequence[Outcome[Who]]) -> Iterator[Terms]:
    for agreed in _before_a_playoff(rounds):
        for terms in _ending_with(rounds[:agreed], Ties.PLAYOFF):
            if set(progress(terms, rounds[:agreed]).contenders) == set(rounds[agreed].players):
                yield terms
    yield from _ending_with(rounds, Ties.SHARED)


def _before_a_playoff(rounds: Sequence[Outcome[Who]]) -> range:
    """How many rounds one may follow. It ends between two, and shows by leaving someone out."""
    shows = len(rounds[-1].players) == 2 and any(len(each.players) > 2 for each in rounds)
    return range(len(rounds) - 1, 0, -1)[:MAX_TABLE] if shows else range(0)


def _ending_with(rounds: Sequence[Outcome[Who]], ties: Ties) -> Iterator[Terms]:
    decided = [each for each in rounds if not each.draw]
    if all(each.loser is not None for each in decided):
        yield Terms(Rule.FEWEST_LOSSES, len(rounds), ties)
    if decided and all(each.winners for each in decided):
        wins = Counter(winner for each in decided for winner in each.winners)
        yield Terms(Rule.FIRST_TO_WINS, max(wins.values()), ties)
