"""Form and the loser's title, and summaries."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.forms import posted, refusal_as_message, refusal_into
from games.common.paging import page_of
from games.groups.access import Access, group_view
from games.groups.services import update_group
from games.groups.views.pages import show
from games.models import Role
from games.scoring.rounds.queries import counting_rounds, years_of
from games.summaries import services
from games.summaries.forms import EditSeasonForm, LoserTitleForm, SeasonForm
from games.summaries.history import holder_of
from games.summaries.leagues.table import league_of
from games.summaries.ratings import NamedReign, rating_chart, ratings_of
from games.summaries.summary import Period, summary_of

LATEST_EVENINGS = 5


def _show(request: HttpRequest, access: Access, template: str, **context: Any) -> HttpResponse:
    return show(request, access, f"summaries/{template}.html", **{"tab": "standings", **context})


@group_view(Role.VIEW, to_post=Role.ADMIN)
def form(request: HttpRequest, access: Access) -> HttpResponse:
    group = access.group
    word = LoserTitleForm(posted(request), initial={"loser_title": group.loser_title})
    if word.is_valid():
        with refusal_into(word):
            update_group(group, access.by, **word.changes)
            return redirect(request.path)
    ratings = ratings_of(group)
    return _show(request, access, "form", ratings=ratings, chart=rating_chart(ratings), word=word)


@require_safe
@never_cache
@group_view(Role.VIEW)
def holder(request: HttpRequest, access: Access) -> HttpResponse:
    """One line for the scoring page, which asks for it apart from its taps."""
    group, reign = access.group, holder_of(access.group)
    player = group.players.filter(pk=reign.player).first() if reign else None
    named = NamedReign.of(reign, player, group.today(), lasts=True) if reign and player else None
    return _show(request, access, "parts/holder", holder=named)


@group_view(Role.VIEW, to_post=Role.SCORE)
def index(request: HttpRequest, access: Access) -> HttpResponse:
    group, new = access.group, SeasonForm(posted(request))
    if new.is_valid():
        with refusal_into(new):
            return redirect(services.add_season(group, **new.cleaned_data))
    return _show(
        request,
        access,
        "index",
        form=new,
        years=years_of(group),
        seasons=page_of(request, group.seasons.all(), 15),
        evenings=counting_rounds(group.sessions.all())[:LATEST_EVENINGS],
    )


def _summary(
    request: HttpRequest, access: Access, kind: str, period: Period, **context: Any
) -> HttpResponse:
    summary, key = summary_of(access.group, period), getattr(period, "pk", period)
    return _show(request, access, "summary", summary=summary, kind=kind, key=str(key), **context)


@require_safe
@group_view(Role.VIEW)
def evening(request: HttpRequest, access: Access, session_id: UUID) -> HttpResponse:
    session = get_object_or_404(access.group.sessions, pk=session_id)
    return _summary(request, access, "session", session, session=session)


@require_safe
@group_view(Role.VIEW)
def year(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    if number not in years_of(access.group):
        raise Http404
    return _summary(request, access, "year", number)


@group_view(Role.VIEW, to_post=Role.SCORE)
def season(request: HttpRequest, access: Access, season_id: UUID) -> HttpResponse:
    found = get_object_or_404(access.group.seasons, pk=season_id)
    if "delete" in request.POST:
        with refusal_as_message(request):
            services.delete_season(found, access.by)
        return redirect("summaries:leagues" if found.league else "summaries:index", access.group.pk)
    stored = {name: getattr(found, name) for name in SeasonForm.base_fields}
    edit = EditSeasonForm(posted(request), initial=stored)
    if edit.is_valid():
        with refusal_into(edit):
            services.change_season(found, access.by, **edit.changes)
            return redirect(found)
        found = get_object_or_404(access.group.seasons, pk=season_id)
    if found.league:
        return _show(request, access, "league", season=found, league=league_of(found), form=edit)
    return _summary(request, access, "season", found, form=edit)


@require_safe
@group_view(Role.VIEW)
def season_summary(request: HttpRequest, access: Access, season_id: UUID) -> HttpResponse:
    """For a league, whose own page is its table."""
    found = get_object_or_404(access.group.seasons, pk=season_id)
    return _summary(request, access, "season", found, season=found)
