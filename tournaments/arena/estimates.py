"""How long a tournament will take, and how much of that is left."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic

from tournaments.arena import costs
from tournaments.arena.blocks import play_block
from tournaments.arena.plan import Plan, house_entrant
from tournaments.arena.tally import Sums, Tally

# What was believed of the machine counts for as much as this many seconds of play.
_PRIOR_SECONDS = 2.0
_TRIAL_DEALS = 2
_TRIAL_SHARE = 1 / 25  # of a bot's games, at most


@dataclass(frozen=True)
class Duration:
    """Of one worker. It is `guessed` if a bot, or the machine, has not been measured."""

    seconds: float
    guessed: bool

    def in_words(self, workers: float = 1) -> str:
        """As time on the clock, no more exactly than an estimate deserves."""
        seconds = self.seconds / max(1, workers)
        words = "a few seconds" if seconds < 8 else f"about {5 * round(seconds / 5)} seconds"
        for unit, size, least in (("minutes", 60, 1.5), ("hours", 3600, 1.5), ("days", 86400, 2)):
            if seconds >= least * size:
                words = f"about {round(seconds / size):,} {unit}"
        return f"{words} (a guess)" if self.guessed else words


@dataclass(frozen=True)
class Forecast:
    """What is known of a plan's cost before it is played."""

    plan: Plan
    playouts: Sequence[float | None]  # what each entrant spends in a game
    pace: float | None = None  # real seconds for each of the model's
    seconds_a_block: float = 0  # the model's, for whatever is done with a block once it is played

    def whole(self) -> Duration:
        modelled = self.plan.estimate_seconds(self.playouts)
        modelled += self.plan.blocks * self.seconds_a_block
        return Duration(modelled * (self.pace or 1), self.pace is None or None in self.playouts)

    def modelled(self, tally: Tally) -> float:
        """The model's seconds for playing these games, without what was done with them after."""
        loads = [(sums.games.total(), _spending(sums)) for sums in tally.entrants.values()]
        return costs.seconds(self._blocks(tally.games), self.plan.seats, self.plan.budget, loads)

    def left(self, tally: Tally, seconds_spent: float) -> Duration:
        """Each bot's remaining games at what it has spent so far, or was expected to.

        `seconds_spent` is the time that the games in the tally took to play.
        """
        done, loads, guessed = self.modelled(tally), [], False
        for number, entrant in enumerate(self.plan.entrants):
            sums = tally.entrants.get(number, Sums())
            playouts = _spending(sums) if sums.games else self.playouts[number]
            if playouts is None:
                playouts, guessed = costs.guess_playouts(entrant.name, entrant.source), True
            loads.append((self.plan.games_of(number) - sums.games.total(), playouts))
        pace = (seconds_spent + _PRIOR_SECONDS * (self.pace or 1)) / (done + _PRIOR_SECONDS)
        blocks = self._blocks(self.plan.games - tally.games)
        playing = costs.seconds(blocks, self.plan.seats, self.plan.budget, loads)
        seconds = pace * (playing + blocks * self.seconds_a_block)
        return Duration(seconds, guessed or (self.pace is None and done < _PRIOR_SECONDS))

    def _blocks(self, games: int) -> float:
        return self.plan.blocks * games / self.plan.games


def unmeasured(plan: Plan) -> Forecast:
    return Forecast(plan, [None] * len(plan.entrants))


def by_trial(plan: Plan) -> Forecast:
    """Time a few games of each bot in the sandbox, if they are a small part of the whole."""
    if plan.seats * _TRIAL_DEALS > _TRIAL_SHARE * plan.games_of(0):
        return unmeasured(plan)
    lowest = house_entrant("lowest")
    rivals = tuple(replace(lowest, name=f"rival {seat}") for seat in range(1, plan.seats))
    playouts: dict[str, float] = {}
    modelled, started = 0.0, monotonic()
    for source in dict.fromkeys(entrant.source for entrant in plan.entrants):
        table = (replace(lowest, source=source), *rivals)
        trial = Plan(table, plan.rules, plan.seats, _TRIAL_DEALS, "trial", plan.budget)
        tally = play_block(trial, 0).tally
        playouts[source] = _spending(tally.of(0))
        modelled += unmeasured(trial).modelled(tally)
    known = [playouts[entrant.source] for entrant in plan.entrants]
    return Forecast(plan, known, (monotonic() - started) / modelled)


def _spending(sums: Sums) -> float:
    return sums.playouts / (sums.games.total() or 1)
