"""The start page, and what anyone may see of a finished game."""

from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from bots.rooms import default_names, limits
from bots.rooms.advice import analysis
from bots.rooms.characters import CHARACTERS, shown_name
from bots.rooms.faces import seat_faces
from bots.rooms.forms import RoomForm, StartForm
from bots.rooms.identity import identity_of, remember_identity, remember_name, usual_name
from bots.rooms.models import Opponent, StoredGame
from bots.rooms.services import rooms
from games.common.downloads import attachment
from games.common.forms import refusal_into
from games.rulebook.forms import RulesForm

FINISHED_SHOWN = 5
ROOMS_SHOWN = 20


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = StartForm(request.user, data=request.POST)
        if form.is_valid():
            with refusal_into(form):
                identity, rules = remember_identity(request), form.cleaned_data["rule_set"]
                return redirect(rooms.start_against_bots(identity, rules, form.opponents()))
    else:
        form = StartForm(request.user, request.GET.getlist("opponent"), initial=request.GET.dict())
    return _start_page(request, form)


@require_POST
def open_room(request: HttpRequest) -> HttpResponse:
    """It is sent the start page's whole form, of which it reads the rules and the name."""
    form, name = RoomForm(request.user, data=request.POST), request.POST.get("name", "").strip()
    if form.is_valid():
        with refusal_into(form):
            identity, rules = remember_identity(request), form.cleaned_data["rule_set"]
            state, _ = rooms.open_room(identity, name or default_names.HOST, rules)
            remember_name(request, name)
            return redirect(state.room)
    return _start_page(request, form)


def _start_page(request: HttpRequest, form: StartForm) -> HttpResponse:
    identity = identity_of(request)
    linked = RulesForm(request.GET or None)
    linked_rules = linked.cleaned_data["rule_set"] if linked.is_valid() else None
    context = {
        "form": form,
        "linked_rules": linked_rules,
        "characters": CHARACTERS,
        "against": [shown_name(bot.name, bot.pk) for bot in form.opponents()],
        "name": request.POST.get("name") or usual_name(request),
        "places": identity.in_rooms()[:ROOMS_SHOWN],
        "unfinished": _with_opponents(identity.unfinished()),
        "finished": _with_opponents(
            identity.games().filter(status=StoredGame.Status.OVER)[:FINISHED_SHOWN]
        ),
        "tally": identity.tally(),
        "rivals": identity.tally_by_bot(),
        "days": limits.ABANDONED_AFTER.days,
    }
    return render(request, "rooms/start.html", context)


def _with_opponents(games: QuerySet[StoredGame]) -> list[tuple[StoredGame, list[str]]]:
    seats = Opponent.objects.filter(game__in=[stored.pk for stored in games])
    bots = {(pk, seat): bot for pk, seat, bot in seats.values_list("game", "seat", "version__bot")}

    def names(stored: StoredGame) -> list[str]:
        return [shown_name(name, bots.get((stored.pk, at))) for at, name in enumerate(stored.names)]

    return [(stored, names(stored)[1:]) for stored in games]


@require_safe
def replay(request: HttpRequest, game_id: UUID) -> HttpResponse:
    stored = _finished(game_id)
    own = (
        identity_of(request)
        .members()
        .filter(pk__in=filter(None, stored.people), gone=False)
        .first()
    )
    shown = replace(stored.record(), players=tuple(face.name for face in seat_faces(stored)))
    context = {"stored": stored, "record": shown, "own": own is not None}
    slips = own and analysis.stored_review(stored, stored.people.index(own.pk))
    context["notes"] = {slip.made: slip.in_words() for slip in slips or ()}
    return render(request, "rooms/replay.html", context)


@require_safe
def record(request: HttpRequest, game_id: UUID) -> HttpResponse:
    line = _finished(game_id).record().to_json()
    download = attachment(f"palace-{game_id}.jsonl")
    return HttpResponse(f"{line}\n", "application/jsonl", headers=download)


def _finished(game_id: UUID) -> StoredGame:
    """A game that is over has no secrets, so whoever is given its link may see it."""
    return get_object_or_404(StoredGame, pk=game_id, status=StoredGame.Status.OVER)
