"""Finding tournaments."""

from django.db.models import Q, QuerySet

from bots.models import Visitor
from tournaments.models import Entrant, Kind, Tournament


def all_tournaments() -> QuerySet[Tournament]:
    """The ladder's pairings included, which can be opened but are not listed."""
    return Tournament.objects.select_related("organiser")


def listed_tournaments() -> QuerySet[Tournament]:
    return all_tournaments().exclude(kind=Kind.LADDER).defer("tally", "draw")


def tournaments_of(visitor: Visitor) -> QuerySet[Tournament]:
    """Those that the visitor organises or has a bot in."""
    if not visitor.is_authenticated:
        return Tournament.objects.none()
    entered = Entrant.objects.filter(bot__author=visitor.pk).values("tournament")
    return listed_tournaments().filter(Q(organiser=visitor.pk) | Q(pk__in=entered))


def entrants_of(tournament: Tournament) -> list[Entrant]:
    """In the order of their numbers."""
    entrants = tournament.entrants.select_related("bot__author", "version")
    if not tournament.started_at:
        entrants = entrants.filter(bot__retired=False)
    return list(entrants.defer("version__source", "version__report"))
