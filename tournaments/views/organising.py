"""An organiser's forms and buttons."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from bots.models import Bot
from bots.queries import usable_bots, valid_ids
from games.rulebook.addresses import rules_initial
from games.web.forms import posted, refusal_as_message, refusal_into
from tournaments.forms import OpenForm, PickedForm
from tournaments.models import Tournament
from tournaments.plans import Settings
from tournaments.queries.timing import estimate
from tournaments.services import organising

_FIRST_OPPONENTS = ("random", "lowest")


@login_required
@require_http_methods(["GET", "POST"])
def pick(request: HttpRequest) -> HttpResponse:
    """Posted with `preview`, it starts nothing and shows how large the tournament would be."""
    if request.method == "GET":
        initial = _initial(request)
        form = PickedForm(initial=initial, organiser=request.user)
        sized = PickedForm(initial, organiser=request.user)
    else:
        sent = request.POST.copy()
        if "use_tables" in sent:
            sent["tables"], sent["preview"] = str(sent["use_tables"]), "1"
        form = sized = PickedForm(sent, organiser=request.user)
    context: dict[str, Any] = {"form": form, "sized": sized}
    if sized.is_valid():
        data = sized.cleaned_data
        bots, settings = list(data["bots"]), sized.settings()
        with refusal_into(sized):
            context["estimate"] = estimate(bots, settings)
            if form.is_bound and "preview" not in form.data:
                named = {"name": data["name"], "seed": data["seed"]}
                return redirect(organising.start_picked(request.user, bots, settings, **named))
    is_preview = "HX-Request" in request.headers
    page = "tournaments/parts/size.html" if is_preview else "tournaments/pick.html"
    return render(request, page, context)


@login_required
@require_http_methods(["GET", "POST"])
def open_for_entries(request: HttpRequest) -> HttpResponse:
    initial: dict[str, object] = {**request.GET.dict(), "bots": []}
    form = OpenForm(posted(request), initial=initial, organiser=request.user)
    if form.is_valid():
        fields = ("name", "bots", "bots_per_author", "starts_at")
        chosen = {field: form.cleaned_data[field] for field in fields}
        with refusal_into(form):
            return redirect(organising.open_for_entries(request.user, form.settings(), **chosen))
    return render(request, "tournaments/open.html", {"form": form})


@login_required
@require_POST
def challenge(request: HttpRequest, bot_id: UUID) -> HttpResponse:
    bot = get_object_or_404(Bot, pk=bot_id)
    with refusal_as_message(request):
        return redirect(organising.challenge_the_house(request.user, bot))
    return redirect(bot)


@login_required
@require_POST
def start(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    with refusal_as_message(request):
        organising.start_now(request.user, tournament)
    return redirect(tournament)


@login_required
@require_POST
def cancel(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    with refusal_as_message(request):
        organising.cancel(request.user, tournament)
    return redirect(tournament)


@login_required
@require_POST
def run_again(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    with refusal_as_message(request):
        return redirect(organising.run_again(request.user, tournament))
    return redirect(tournament)


@login_required
@require_POST
def renew_invite(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    with refusal_as_message(request):
        organising.renew_invite(request.user, tournament)
        messages.success(request, "There is a new link, and the old one no longer works.")
    return redirect(tournament)


def _initial(request: HttpRequest) -> dict[str, Any]:
    """The query string may give any field, such as house rules; or `like`, a tournament to copy."""
    usable, settings = usable_bots(request.user), Settings()
    bots = usable.filter(pk__in=valid_ids(request.GET.getlist("bots")))
    model = Tournament.objects.filter(pk__in=valid_ids(request.GET.getlist("like"))).first()
    if model:
        bots, settings = usable.filter(pk__in=model.entrants.values("bot")), Settings.of(model)
    elif len(bots) < settings.seats:
        bots |= usable.filter(author=None, name__in=_FIRST_OPPONENTS)
    return {
        **rules_initial(settings.rules),
        "seats": settings.seats,
        "deals": settings.deals,
        "budget": settings.budget,
        "tables": settings.tables_each,
        **request.GET.dict(),
        "bots": [str(bot.pk) for bot in bots],
    }
