"""The house bots' strength, in the sandbox

Each bot meets a table of one rival under `classic`, in every seat of every deal. The seed was not
used in tuning.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from bots.house import HOUSE_BOTS
from games.engine import Rules
from palace_site.benchmark import Figure
from tournaments.arena.local import play_blocks
from tournaments.arena.plan import Entrant, Plan, unique_names
from tournaments.arena.results import standings
from tournaments.arena.tally import Tally

SEED = "strength"
GAMES = 2000
QUICK_GAMES = 4


@dataclass(frozen=True)
class Match:
    bot: str
    rival: str
    seats: int
    budget: str
    target: float | None = None
    games: int = GAMES


MATCHES = (
    Match("random", "lowest", 2, "blitz"),
    Match("jaques", "lowest", 2, "blitz"),
    Match("counter", "lowest", 2, "blitz", target=56),
    Match("search", "lowest", 2, "blitz"),
    Match("search", "lowest", 2, "standard", target=80),
    Match("search", "counter", 2, "standard", games=400),
    Match("random", "lowest", 4, "blitz"),
    Match("jaques", "lowest", 4, "blitz"),
    Match("counter", "lowest", 4, "blitz"),
    Match("search", "lowest", 4, "standard"),
)


def measure(quick: bool) -> Iterator[Figure]:
    for match in MATCHES:
        yield play(match, QUICK_GAMES if quick else match.games)


def play(match: Match, games: int) -> Figure:
    house = [match.bot] + [match.rival] * (match.seats - 1)
    entrants = tuple(
        Entrant(unique, HOUSE_BOTS[name].source)
        for unique, name in zip(unique_names(house), house, strict=True)
    )
    plan = Plan(entrants, Rules(), match.seats, games // match.seats, SEED, match.budget)
    tally = Tally.merged(result.tally for _, result in play_blocks(plan, range(plan.blocks)))
    row = next(row for row in standings(tally, plan.names) if row.entrant == 0)
    fewest, most = row.interval
    return Figure(
        f"{match.bot} against {match.rival}, {match.seats} seats, {match.budget}",
        100 * (1 - row.loss_rate),
        "% not lost",
        at_least=match.target if games >= GAMES else None,
        note=(
            f"{1 - most:.1%} to {1 - fewest:.1%} in {row.games:,} games; {row.forfeits} forfeited, "
            f"{row.stopped} stopped, {row.budget_used:.0%} of its budget"
        ),
    )
