from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from bots.house import HOUSE_BOTS
from bots.play import limits, services
from bots.play.forms import StartForm
from bots.play.models import Match
from bots.play.players import player_of, remember_player
from bots.play.scene import scene
from games.rulebook.forms import RulesForm
from games.web.downloads import attachment
from games.web.once import repeatable
from games.work.queues import MOVES

# The values of `move` that are not moves in the engine's notation.
CONFIRM = "confirm"
WAIT = "wait"

FINISHED_SHOWN = 5


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = StartForm(request.user, data=request.POST)
        if form.is_valid():
            try:
                rules = form.cleaned_data["rule_set"]
                return redirect(services.start(remember_player(request), rules, form.opponents()))
            except ValidationError as refusal:
                form.add_error(None, refusal)
    else:
        form = StartForm(request.user, request.GET.getlist("opponent"), initial=request.GET.dict())
    player = player_of(request)
    linked = RulesForm(request.GET or None)
    context = {
        "form": form,
        "linked_rules": linked.cleaned_data["rule_set"] if linked.is_valid() else None,
        "house_bots": HOUSE_BOTS.values(),
        "unfinished": player.unfinished(),
        "finished": player.matches().filter(status=Match.Status.OVER)[:FINISHED_SHOWN],
        "tally": player.tally(),
        "rivals": player.tally_by_bot(),
        "days": limits.ABANDONED_AFTER.days,
    }
    return render(request, "play/start.html", context)


@repeatable  # a move names its step
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, match_id: UUID) -> HttpResponse:
    player = player_of(request)
    match = player.matches().filter(pk=match_id).first()
    if match is None:
        return _missing(request)
    if request.method == "POST":
        try:
            _act(match, request.POST)
        except ValidationError as refusal:
            messages.warning(request, refusal.messages[0])
        return redirect(match)
    context = scene(match, hinted=request.GET.get("hint") == str(match.step))
    if match.over:
        context["tally"] = player.tally()
    return render(request, "play/game.html", context)


@require_POST
def give_up(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = player_of(request).matches().filter(pk=match_id).first()
    if match is None:
        return _missing(request)
    try:
        services.give_up(match)
    except ValidationError as refusal:
        messages.warning(request, refusal.messages[0])
    return redirect(match)


@require_safe
def replay(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = _finished(match_id)
    context = {
        "match": match,
        "record": match.record(),
        "own": player_of(request).matches().filter(pk=match.pk).exists(),
    }
    return render(request, "play/replay.html", context)


@require_safe
def record(request: HttpRequest, match_id: UUID) -> HttpResponse:
    line = _finished(match_id).record().to_json()
    download = attachment(f"palace-{match_id}.jsonl")
    return HttpResponse(f"{line}\n", "application/jsonl", headers=download)


def _act(match: Match, posted: QueryDict) -> None:
    move, step = posted.get("move", ""), posted.get("step", "")
    already_queued = match.status == Match.Status.WORKER
    if move == WAIT:
        services.let_bots_move(match)
    elif move == CONFIRM:
        services.choose_face_up(match, step, posted.getlist("face_up"))
    else:
        services.make_move(match, step, move)
    if match.status == Match.Status.WORKER and not already_queued:
        MOVES.wake()


def _finished(match_id: UUID) -> Match:
    """A game that is over has no secrets, so whoever is given its link may see it."""
    return get_object_or_404(Match, pk=match_id, status=Match.Status.OVER)


def _missing(request: HttpRequest) -> HttpResponse:
    return render(request, "play/missing.html", {"days": limits.ABANDONED_AFTER.days}, status=404)
