"""Deciding which of two bots is better, looking after every block without inflating the errors.

Each claim is tested by betting against its opposite, deal by deal. While the opposite is true the
bets are at best fair, so by Ville's inequality the stake has at most a chance of 1 in k of ever
growing k-fold, however often we look and whenever we stop.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import exp, fsum, log
from typing import Any

from tournaments.arena.storage import GameSummary

ERROR_RATE = 0.05
# "Close" means that the loss rate is within this of a half.
MARGIN = 0.02

# The stake is spread over bets of several sizes: bold ones settle a wide gap in a few deals, and
# timid ones a narrow gap. The largest cannot lose the whole stake.
_BETS = (1.6, 0.8, 0.4, 0.2, 0.1)


class Verdict(StrEnum):
    FIRST = "first"
    SECOND = "second"
    CLOSE = "close"
    UNDECIDED = "undecided"


@dataclass
class Comparison:
    """Entrant 0 against entrant 1, so far."""

    deals: Counter[float] = field(default_factory=Counter)

    def add(self, games: Iterable[GameSummary]) -> None:
        """Take in whole deals: both games of each."""
        by_deal: dict[int, float] = {}
        for game in games:
            by_deal[game.deal] = by_deal.get(game.deal, 0) + game.losses[game.seating.index(0)] / 2
        self.deals.update(by_deal.values())

    @property
    def verdict(self) -> Verdict:
        return judge(self.deals)

    def in_words(self, names: Sequence[str]) -> str:
        first, second = names
        return {
            Verdict.FIRST: f"{first} is better than {second}.",
            Verdict.SECOND: f"{second} is better than {first}.",
            Verdict.CLOSE: f"They are close: each loses {0.5 - MARGIN:.0%} to {0.5 + MARGIN:.0%}.",
            Verdict.UNDECIDED: "Too few deals to tell. Allow more with --deals.",
        }[self.verdict]

    def to_json(self, names: Sequence[str]) -> dict[str, Any]:
        better = {Verdict.FIRST: names[0], Verdict.SECOND: names[1]}.get(self.verdict)
        return {"verdict": self.verdict.value if better is None else "better", "better": better}


def judge(deals: Counter[float]) -> Verdict:
    """`deals` counts the first bot's mean loss on each deal, over both seats."""
    # Either bot could be wrongly called the better, so these two share the error rate.
    if _shown(deals, 0.5, below=True, error_rate=ERROR_RATE / 2):
        return Verdict.FIRST
    if _shown(deals, 0.5, below=False, error_rate=ERROR_RATE / 2):
        return Verdict.SECOND
    # The true rate can be outside only one end of the margin, so these two need not share.
    not_much_worse = _shown(deals, 0.5 + MARGIN, below=True, error_rate=ERROR_RATE)
    not_much_better = _shown(deals, 0.5 - MARGIN, below=False, error_rate=ERROR_RATE)
    return Verdict.CLOSE if not_much_worse and not_much_better else Verdict.UNDECIDED


def _shown(deals: Counter[float], bound: float, *, below: bool, error_rate: float) -> bool:
    """Whether the true loss rate is shown to lie below (or above) the bound."""
    side = 1 if below else -1
    growths = [
        fsum(count * log(1 + bet * side * (bound - loss)) for loss, count in deals.items())
        for bet in _BETS
    ]
    best = max(growths)
    mean_growth = best + log(fsum(exp(growth - best) for growth in growths) / len(_BETS))
    return mean_growth >= -log(error_rate)
