"""A series' standings, and entrants' source: what a teacher marks from."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments import downloads
from tournaments.access import find_tournament
from tournaments.queries import sources
from tournaments.queries.series import series_of


@require_safe
def series(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = find_tournament(request, tournament_id)
    context = {"tournament": tournament, "series": series_of(tournament)}
    return render(request, "tournaments/series.html", context)


@require_safe
def series_csv(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return downloads.series(series_of(find_tournament(request, tournament_id)))


@require_safe
def source(request: HttpRequest, tournament_id: UUID, entrant: int) -> HttpResponse:
    tournament = find_tournament(request, tournament_id)
    submission = sources.submission(request.user, tournament, entrant)
    context = {"tournament": tournament, "submission": submission, "faults": submission.faults}
    return render(request, "tournaments/source.html", context)


@require_safe
def sources_zip(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = find_tournament(request, tournament_id)
    return downloads.sources(sources.submissions(request.user, tournament))
