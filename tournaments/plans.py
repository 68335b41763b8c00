"""From rows to the plan that `tournaments.arena` plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from django.core.exceptions import ValidationError

from bots.models import Bot
from games.engine import BadRules, Rules
from tournaments import arena
from tournaments.arena.limits import DEFAULT_DEALS
from tournaments.models import Tournament


@dataclass(frozen=True)
class Settings:
    """What an organiser chooses, besides the field."""

    rules: Rules = field(default_factory=Rules)
    seats: int = 2
    deals: int = DEFAULT_DEALS
    budget: str = "standard"

    @classmethod
    def of(cls, tournament: Tournament) -> "Settings":
        return cls(tournament.rule_set, tournament.seats, tournament.deals, tournament.budget)

    def plan(self, names: Sequence[str], seed: str = "") -> arena.Plan:
        """The plan for bots of these names, or a refusal that says why there can be none."""
        entrants = tuple(map(arena.Entrant, arena.unique_names(names)))
        try:
            return arena.Plan(
                entrants, self.rules, self.seats, self.deals, seed or arena.new_seed(), self.budget
            )
        except (arena.PlanError, BadRules) as error:
            raise ValidationError(str(error)) from error


@dataclass(frozen=True)
class Estimate:
    games: int
    seconds: float  # of one worker


def estimate(bots: Sequence[Bot], settings: Settings) -> Estimate:
    """How large a tournament would be, going by what each bot spent in its entry check."""
    plan = settings.plan([bot.name for bot in bots])
    reports = [bot.current.check_report if bot.current else None for bot in bots]
    spending = [report.playouts_per_game if report else None for report in reports]
    return Estimate(plan.games, plan.estimate_seconds(spending))


def plan_of(tournament: Tournament) -> arena.Plan:
    """The plan of a tournament that has started, without any bot's source."""
    names = tournament.entrants.values_list("name", flat=True)
    return Settings.of(tournament).plan(list(names), tournament.seed)


@lru_cache(maxsize=8)
def plan_to_play(tournament: Tournament) -> arena.Plan:
    """The same plan with the sources. It never changes, so a worker keeps it."""
    rows = tournament.entrants.values_list("name", "version__source")
    entrants = tuple(arena.Entrant(name, source) for name, source in rows)
    plan = Settings.of(tournament).plan([entrant.name for entrant in entrants], tournament.seed)
    return replace(plan, entrants=entrants)
