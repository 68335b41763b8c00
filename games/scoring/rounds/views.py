"""Entering a round in full, and correcting, voiding and restoring one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.common.forms import posted, refusal_as_message, refusal_into
from games.common.wording import headline
from games.groups.access import Access, group_view
from games.groups.views.pages import show
from games.models import Group, Role, Round
from games.scoring.championships.standings import with_parts
from games.scoring.championships.titles import AGREED, asks_about_titles, check_titles
from games.scoring.rounds import services as rounds
from games.scoring.rounds.forms import CarryOverForm, EditRoundForm, NewRoundForm
from games.scoring.rounds.queries import latest_first, with_seats
from games.scoring.taps.full_form import log_or_ask


def _find(access: Access, round_id: UUID) -> Round:
    own = access.group.rounds.select_related("session", "championship")
    return with_parts([get_object_or_404(with_seats(own), uuid=round_id)])[0]


@never_cache  # the form holds a fresh round id, which going back must not reuse
@group_view(Role.SCORE)
@asks_about_titles
def new(request: HttpRequest, access: Access) -> HttpResponse:
    group = access.group
    form = NewRoundForm(posted(request), group=group, initial=_carried_over(request, access))
    if form.is_valid():
        data = form.cleaned_data
        with refusal_into(form):
            if not data["date"]:
                return log_or_ask(request, access, form.report(), data["championship"], data["id"])
            with check_titles(
                group, request.POST.get(AGREED), may_award=True, playoffs=[data["championship"]]
            ):
                round_, _is_new = rounds.log_round(
                    group, form.report(), data["championship"], uuid=data["id"], on=data["date"]
                )
            added = {"date": round_.session, "result": headline(round_.outcome)}
            messages.success(request, _("Added to %(date)s: %(result)s.") % added)
            return redirect(f"{request.path}?after={round_.uuid}")
    day = form.cleaned_data.get("date") if form.is_bound else form.initial.get("date")
    context = {"form": form, "day": day, "evenings": _open_championships(group)}
    return show(request, access, "scoring/round_new.html", tab="history", **context)


def _open_championships(group: Group) -> dict[str, UUID | None]:
    """What a round is likely to count in, by its date. No date stands for tonight."""
    rounds = group.rounds.filter(championship__in=group.championships.filter(finished=False))
    evenings = rounds.values_list("session__date", "championship").annotate(last=Max("pk"))
    by_date = {str(day): championship for day, championship, _ in evenings.order_by("last")}
    return dict.fromkeys(["", str(group.today())], group.current_id) | by_date


def _carried_over(request: HttpRequest, access: Access) -> dict[str, Any]:
    """An evening's rounds are entered one after another, so each starts out like the last."""
    group, query = access.group, CarryOverForm(request.GET).understood()
    initial: dict[str, Any] = {"players": list(group.players.filter(seated=True))}
    if "after" in query and (last := group.rounds.filter(uuid=query["after"]).first()):
        day, championship = last.session.date, last.championship_id
    elif day := query.get("date"):
        # A playoff round seats only the tied players, so it is no guide to who else was there.
        evening = latest_first(group.rounds.filter(session__date=day, playoff=False))
        last = evening.filter(championship__finished=False).first() or evening.first()
        championship = query.get("championship") or (last.championship_id if last else None)
    else:
        return initial | {"championship": group.current_id}
    if last:
        initial["players"] = list(last.outcome.players)
    return initial | {"date": day, "championship": championship}


@group_view(Role.VIEW, to_post=Role.SCORE)
@asks_about_titles
def detail(request: HttpRequest, access: Access, round_id: UUID) -> HttpResponse:
    round_ = _find(access, round_id)
    form = EditRoundForm(posted(request), round_=round_)
    if form.is_valid():
        with refusal_into(form):
            report, day = form.correction(), form.changes.get("date")
            touched = [round_.championship, form.destination()]
            with check_titles(access.group, request.POST.get(AGREED), playoffs=touched):
                rounds.correct_round(round_, report, form.destination(), access.by, on=day)
            messages.success(request, _("Saved."))
            return redirect(round_)
        round_ = _find(access, round_id)
    return show(request, access, "scoring/round.html", tab="history", round=round_, form=form)


@group_view(Role.SCORE)
@asks_about_titles
def set_voided(request: HttpRequest, access: Access, round_id: UUID, voided: bool) -> HttpResponse:
    round_ = _find(access, round_id)
    if request.method == "POST":  # cancelling the question about a title comes here by GET
        check = check_titles(access.group, request.POST.get(AGREED), playoffs=[round_.championship])
        with refusal_as_message(request), check:
            (rounds.void_round if voided else rounds.restore_round)(round_, access.by)
    return redirect(round_)
