"""The group's past: champions, sessions, the all-time table and the log of changes."""

from collections.abc import Collection
from datetime import date, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.common.charts import Chart, running_totals
from games.common.paging import page_of
from games.groups.access import Access, group_view
from games.groups.views.pages import show
from games.models import Player, Role, Round
from games.models.championships import LATEST_TITLE_FIRST
from games.scoring.championships.standings import LongRun, all_time, of_session
from games.scoring.history.forms import PeriodForm
from games.scoring.rounds.paging import page_of_rounds
from games.scoring.rounds.queries import counting_rounds, latest_first, with_seats, years_of

CHART_ROUNDS = 100


@require_safe
@group_view(Role.VIEW)
def history(request: HttpRequest, access: Access) -> HttpResponse:
    group = access.group
    championships = group.championships.order_by(*LATEST_TITLE_FIRST).prefetch_related("champions")
    return show(
        request,
        access,
        "scoring/history.html",
        tab="history",
        championships=page_of(request, championships, 15, "titles"),
        sessions=page_of(request, counting_rounds(group.sessions.all()), 15),
        yesterday=group.today() - timedelta(days=1),
    )


@require_safe
@group_view(Role.VIEW)
def session(request: HttpRequest, access: Access, session_id: UUID) -> HttpResponse:
    found = get_object_or_404(access.group.sessions, pk=session_id)
    rounds = latest_first(found.rounds.select_related("championship"))
    run = of_session(found)
    return show(
        request,
        access,
        "scoring/session.html",
        tab="history",
        session=found,
        run=run,
        chart=_chart_of_latest(found.rounds.all(), run),
        rounds=page_of_rounds(request, rounds, 50),
    )


@require_safe
@group_view(Role.VIEW)
def standings(request: HttpRequest, access: Access) -> HttpResponse:
    group, form = access.group, PeriodForm(request.GET)
    period = form.cleaned_data if form.is_valid() else {}
    since, until = period.get("since"), period.get("until")
    sessions = group.sessions.filter(date__gte=since) if since else group.sessions.all()
    sessions = sessions.filter(date__lte=until) if until else sessions
    # Every session holds a round, so the latest rounds are among as many latest sessions.
    rounds = Round.objects.filter(session__in=sessions.values("pk")[:CHART_ROUNDS])
    run = all_time(group, since, until)
    return show(
        request,
        access,
        "scoring/standings.html",
        tab="standings",
        form=form,
        periods=_usual_periods(group.today(), years_of(group)),
        run=run,
        chart=_chart_of_latest(rounds, run, run.guests),
    )


@require_safe
@group_view(Role.VIEW)
def changes(request: HttpRequest, access: Access) -> HttpResponse:
    log = page_of(request, access.group.changes.select_related("round"), 50)
    return show(request, access, "scoring/changes.html", tab="history", changes=log)


def _chart_of_latest(
    rounds: QuerySet[Round], run: LongRun, leave_out: Collection[Player] = ()
) -> Chart | None:
    latest = list(with_seats(latest_first(rounds.filter(voided=False)))[:CHART_ROUNDS])
    return running_totals([round_.outcome for round_ in reversed(latest)], run.measure, leave_out)


def _usual_periods(today: date, years: list[int]) -> dict[str, str]:
    """Each one's name and query string."""
    return {
        _("All time"): "",
        _("30 days"): f"since={today - timedelta(days=29)}",
        **{str(year): f"since={year}-01-01&until={year}-12-31" for year in years},
    }
