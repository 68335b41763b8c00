"""The organiser's pages, which the group's keys open."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.forms import posted, refusal_as_message, refusal_into
from games.common.links import is_local
from games.common.sorting import by_name
from games.groups.access import Access, group_view
from games.limits import MAX_TABLES
from games.models import Championship, Role
from games.nights import heats
from games.nights.forms import ArrivalsForm, SwapForm
from games.nights.links import Links, renew_links
from games.nights.live import current_night, draw_for_all, no_news, show
from games.nights.taps import answer_queue, is_queued, take_tap

AWAY_SHOWN = 60


def _find(access: Access, championship_id: UUID) -> Championship:
    nights = access.group.championships.exclude(table_size=None)
    return get_object_or_404(nights, pk=championship_id)


@never_cache
@group_view(Role.VIEW, to_post=Role.SCORE)
def desk(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponseBase:
    championship = _find(access, championship_id)
    if quiet := no_news(request, championship):
        return quiet
    if is_queued(request):
        return answer_queue(request, championship, access.by)
    form = ArrivalsForm(request.POST if "names" in request.POST else None)
    if form.is_valid():
        with refusal_into(form):
            heats.sign_in(championship, form.cleaned_data["names"])
            return redirect(f"{request.path}#people")
    elif request.method == "POST" and not form.is_bound:
        place = ""
        with refusal_as_message(request):
            place = _carry_out(request, access, championship)
        return redirect(request.path + place)
    standings = draw_for_all(championship, "scoring/parts/progress.html")
    context: dict[str, Any] = {"access": access, "group": access.group, "standings": standings}
    context["earlier"] = draw_for_all(
        championship, "nights/parts/earlier.html", str(access.can_score), can_score=access.can_score
    )
    if access.can_score:
        away = access.group.players.filter(archived=False).exclude(present_at=championship)
        context["away"] = away.order_by(by_name("name"))[:AWAY_SHOWN]
        context["more_away"] = away[AWAY_SHOWN:].count()
        links = Links.of(championship)
        sign_in = links.url(request, "sign_in")
        context |= {"wall": links.path("wall"), "sign_in": sign_in, "local_only": is_local(sign_in)}
    else:  # with no buttons, it is the same for all who watch
        context["drawn"] = draw_for_all(championship, "nights/parts/desk.html", **context)
    return show(request, championship, "desk", tab="score", form=form, **context)


def _carry_out(request: HttpRequest, access: Access, championship: Championship) -> str:
    """One of the desk's buttons. Returns the part of the page to go back to."""
    data = request.POST
    if "table" in data:
        take_tap(request, championship, access.by)
        return f"#table-{forms.UUIDField().clean(data['table'])}"
    if "seat" in data:
        heats.seat_next_heat(championship)
    elif "take_back" in data:
        table = championship.tables.filter(pk=forms.UUIDField().clean(data["take_back"])).first()
        if table is None:
            raise ValidationError(_("That seating has been taken back already."))
        heats.take_back_heat(championship, table.heat, access.by)
    elif who := data.get("here") or data.get("gone"):
        player = access.group.players.filter(uuid=forms.UUIDField().clean(who)).first()
        if player is None:
            raise ValidationError(_("That player has been merged into another."))
        heats.set_here(championship, player, "here" in data)
        return "#people"
    return ""


@group_view(Role.SCORE)
def swap(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    championship = _find(access, championship_id)
    form = SwapForm(posted(request), heat=current_night(championship).current)
    if form.is_valid():
        with refusal_into(form):
            heats.swap_seats(championship, **form.cleaned_data, by=access.by)
            return redirect(championship.desk_url)
    return show(request, championship, "swap", access=access, tab="score", form=form)


@require_safe
@group_view(Role.VIEW)
def seating(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    return show(request, _find(access, championship_id), "seating", access=access, tab="score")


@never_cache
@group_view(Role.SCORE)
def codes(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    championship = _find(access, championship_id)
    if request.method == "POST":
        with refusal_as_message(request):
            renew_links(championship, access.by)
            messages.success(request, _("The old links no longer work. Here are the new ones."))
        return redirect(request.path)
    try:
        wanted = forms.IntegerField(max_value=MAX_TABLES).clean(request.GET.get("tables", 0))
    except ValidationError:
        wanted = 0
    links = Links.of(championship)
    sign_in = links.url(request, "sign_in")
    return show(
        request,
        championship,
        "codes",
        access=access,
        tab="score",
        sign_in=sign_in,
        wall=links.url(request, "wall"),
        tables=links.table_urls(request, current_night(championship), wanted or 0),
        follows=links.follows,
        most=MAX_TABLES,
        local_only=is_local(sign_in),
    )
