"""The pages that a night's links open: the wall, one player's and one table's."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.forms import refusal_as_message
from games.groups.authors import TABLE_LINK
from games.groups.previews import invitation
from games.nights import heats
from games.nights.links import Links
from games.nights.live import current_night, draw_for_all, no_news, show
from games.nights.queries import table_view
from games.nights.state import state_of
from games.nights.taps import answer_queue, is_queued, take_tap

REVOKED = gettext_lazy(
    "This link is incomplete, has been revoked or has no night to show. Ask the organiser."
)

View = Callable[..., HttpResponseBase]


def by_link(view: View) -> View:
    """Turn a route's id and token into `Links`. Each token opens the one view."""

    @invitation("night")
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, night: UUID, token: str, **number: int) -> HttpResponseBase:
        links = Links.find(night)
        if not (links and links.opens(token, view.__name__, *number.values())):
            raise PermissionDenied(str(REVOKED))
        return no_news(request, links.championship) or view(request, links, **number)

    return guarded


@require_safe
@by_link
def wall(request: HttpRequest, links: Links) -> HttpResponse:
    championship, sign_in = links.championship, links.url(request, "sign_in")

    def scores() -> dict[str, object]:
        progress = current_night(championship).progress
        columns = championship.format.columns(progress.anyone_missed)
        (score,) = (column for column in columns if column.weight == "score")
        rows = [(row.rank, row.entry.player, score.figure(row.entry)) for row in progress.table]
        return {"heading": score.heading, "rows": rows}

    context = {"sign_in": sign_in, "scores": SimpleLazyObject(scores)}
    drawn = draw_for_all(championship, "nights/parts/wall.html", sign_in, **context)
    return show(request, championship, "wall", drawn=drawn)


@by_link
def player(request: HttpRequest, links: Links, number: int) -> HttpResponse:
    if request.method != "POST":
        return _player_page(request, links, number, may_leave=True)
    if me := links.championship.group.players.filter(pk=number).first():
        with refusal_as_message(request):
            heats.set_here(links.championship, me, "here" in request.POST)
    return redirect(request.path)


@require_safe
@by_link
def seat(request: HttpRequest, links: Links, number: int) -> HttpResponse:
    """For someone who was signed in already. Anyone can claim a name, so it signs nobody out."""
    return _player_page(request, links, number, may_leave=False)


def _player_page(request: HttpRequest, links: Links, number: int, may_leave: bool) -> HttpResponse:
    championship, wall = links.championship, links.path("wall")
    me = championship.group.players.filter(pk=number).first()
    if me is None:  # merged into another, whose name they can give there
        return redirect(links.path("sign_in"))
    state = state_of(championship)
    return show(
        request,
        championship,
        "player",
        me=me,
        here=championship.present.contains(me),
        state=state,
        table=table_view(me.tables.filter(championship=championship, heat=state.heat)),
        champions=championship.champions.values_list("name", flat=True),
        wall=wall,
        sign_in=links.path("sign_in"),
        may_leave=may_leave,
    )


@by_link
def table(request: HttpRequest, links: Links, number: int) -> HttpResponse:
    championship = links.championship
    if request.method != "POST":
        return show(request, championship, "table", number=number, **_table_now(links, number))
    by = TABLE_LINK % {"number": number}
    if is_queued(request):
        return answer_queue(request, championship, by, number)
    with refusal_as_message(request):
        take_tap(request, championship, by, number)
    return redirect(request.path)


def _table_now(links: Links, number: int) -> dict[str, Any]:
    """A table may take back its own result until the next heat is seated or the night is over."""
    state = state_of(links.championship)
    own = table_view(links.championship.tables.filter(heat=state.heat, number=number))
    in_time = state.is_latest and not links.championship.finished
    return {"state": state, "table": own, "undoable": own and in_time and own.round}
