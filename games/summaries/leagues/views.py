"""A group's leagues, and starting one. A league's own page is its season's."""

from contextlib import suppress
from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.common.forms import posted, refusal_into
from games.common.paging import page_of
from games.groups.access import Access, group_view
from games.groups.views.pages import show
from games.models import Role
from games.summaries.forms import LeagueForm
from games.summaries.services import add_season

USUAL_LENGTH = timedelta(weeks=12)


@group_view(Role.VIEW, to_post=Role.SCORE)
def leagues(request: HttpRequest, access: Access) -> HttpResponse:
    """`since` in the query is the date of a night that the new league should start with."""
    group = access.group
    since = today = group.today()
    with suppress(ValueError):
        since = min(date.fromisoformat(request.GET.get("since", "")), today)
    until = today + USUAL_LENGTH
    name = _("League %(year)s") % {"year": today.year}
    proposal = {"name": name, "since": since, "until": until}
    form = LeagueForm(posted(request), initial=proposal)
    if form.is_valid():
        with refusal_into(form):
            return redirect(add_season(group, league=True, **form.cleaned_data))
    every = page_of(request, group.seasons.filter(league=True), 15)
    context = {"form": form, "leagues": every, "today": today}
    return show(request, access, "summaries/leagues.html", tab="standings", **context)
