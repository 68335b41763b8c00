"""Invitations to open tournaments, and entering them."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from bots.models import Bot
from bots.queries import usable_bots
from games.web.forms import refusal_as_message
from games.web.links import reachable_url
from tournaments.models import Status, Tournament
from tournaments.plans import Settings
from tournaments.queries.listing import entrants_of
from tournaments.queries.timing import estimate
from tournaments.services import entries

_INVITES = "tournament_invites"  # in the session: each tournament's id, and the secret followed
_INVITES_KEPT = 50


@require_safe
def follow_invite(request: HttpRequest, secret: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, invite=secret)
    invites = request.session.get(_INVITES, {}) | {str(tournament.pk): secret}
    request.session[_INVITES] = dict(list(invites.items())[-_INVITES_KEPT:])
    return redirect(tournament)


@login_required
@require_POST
def enter(request: HttpRequest, tournament_id: UUID, bot_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    bot = get_object_or_404(Bot, pk=bot_id)
    with refusal_as_message(request):
        entries.enter(request.user, tournament, bot, _invite_held(request, tournament))
        messages.success(request, f"{bot.name} is in. Its latest version at the start will play.")
    return redirect(tournament)


@login_required
@require_POST
def withdraw(request: HttpRequest, tournament_id: UUID, bot_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    with refusal_as_message(request):
        entries.withdraw(request.user, tournament, get_object_or_404(Bot, pk=bot_id))
    return redirect(tournament)


def invite_url(request: HttpRequest, tournament: Tournament) -> str:
    return reachable_url(request, reverse("tournaments:invite", args=[tournament.invite]))


def entry_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """What the page of a tournament shows while it takes entries."""
    entrants = entrants_of(tournament)
    field = Bot.objects.filter(pk__in=[entrant.bot_id for entrant in entrants])
    context: dict[str, Any] = {
        "entrants": entrants,
        "is_invited": entries.is_invited(
            request.user, tournament, _invite_held(request, tournament)
        ),
    }
    if len(entrants) >= tournament.seats:
        bots = field.select_related("current").defer("current__source")
        asked = Settings.of(tournament)
        fitted = asked.fitted(len(entrants))
        context["estimate"] = estimate(list(bots), fitted)
        context["fitted"] = None if fitted == asked else fitted
    if request.user.is_authenticated:
        own = usable_bots(request.user).filter(author=request.user.pk)
        context["candidates"] = own.exclude(pk__in=field)
    if tournament.is_run_by(request.user):
        context["invite_url"] = invite_url(request, tournament)
    return context


def invitations(request: HttpRequest) -> list[Tournament]:
    """The tournaments still taking entries whose invite links this browser has followed."""
    secrets = request.session.get(_INVITES, {}).values()
    return list(Tournament.objects.filter(status=Status.OPEN, invite__in=secrets))


def _invite_held(request: HttpRequest, tournament: Tournament) -> str:
    return str(request.session.get(_INVITES, {}).get(str(tournament.pk), ""))
