"""From rows to the plan that `tournaments.arena` plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.core.exceptions import ValidationError

from bots.models import Bot, Version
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


def plan_to_play(tournament: Tournament, block: int) -> arena.Plan:
    """The same plan with the sources of the bots at one block's table, and no others."""
    rows = list(tournament.entrants.values_list("name", "version"))
    plan = Settings.of(tournament).plan([name for name, _ in rows], tournament.seed)
    needed = [rows[entrant][1] for entrant in plan.block(block).table]
    sources = dict(Version.objects.filter(pk__in=needed).values_list("pk", "source"))
    entrants = tuple(arena.Entrant(name, sources.get(version, "")) for name, version in rows)
    return replace(plan, entrants=entrants)
