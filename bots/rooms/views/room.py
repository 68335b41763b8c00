"""The one page of a room and its game, and all that its buttons do.

Its script adds `since` to a request, with the stamp of what it shows. The answer is then the page's
middle alone, or 204 if a GET finds nothing new.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from bots.rooms import limits
from bots.rooms.advice import analysis
from bots.rooms.forms import BotForm
from bots.rooms.identity import identity_of
from bots.rooms.models import Member, StoredGame
from bots.rooms.page.context import page_context, stamp
from bots.rooms.page.pushed import TableRenderer
from bots.rooms.services import members, presence, referee, rooms
from bots.rooms.state import RoomState, read_room, state_of
from games.common.idempotency import repeatable
from games.common.news import news_of
from games.groups.access import find_access

# The values of `move` that are not moves in the engine's notation.
CONFIRM = "confirm"
WAIT = "wait"

# A button named `do` says one of these, and for the second kind what to do it to: `remove 12`.
PLAIN: dict[str, Callable[[RoomState, Member], object]] = {
    "deal": rooms.deal,
    "new-code": rooms.change_code,
    "back": presence.come_back,
    "take-over": presence.take_over,
    "sit-in": members.sit_in,
    "leave": members.leave,
}
AIMED: dict[str, Callable[[RoomState, Member, str], object]] = {
    "remove": members.remove,
    "sit-out": members.sit_out,
    "react": members.react,
    "stand-in": presence.call_stand_in,
}


def room_view(
    view: Callable[[HttpRequest, RoomState, Member], HttpResponseBase],
) -> Callable[..., Any]:
    """Turn a route's `room_id` into its state and the visitor's place there."""

    @wraps(view)
    def guarded(request: HttpRequest, room_id: UUID) -> HttpResponseBase:
        state = read_room(room_id)
        me = state and identity_of(request).member_of(state)
        return view(request, state, me) if state and me else _no_place(request, state)

    return never_cache(guarded)


def missing(request: HttpRequest, **context: object) -> HttpResponse:
    context["days"] = limits.ABANDONED_AFTER.days
    return render(request, "rooms/missing.html", context, status=404)


def _no_place(request: HttpRequest, state: RoomState | None) -> HttpResponse:
    """A room's page puts its code in the address bar, so that the address invites a friend."""
    if not (state and state.is_live):
        return missing(request)
    former = identity_of(request).latest_in(state.room)
    if "code" in request.GET and not (former and former.removed):
        return redirect(reverse("rooms:find", query={"code": request.GET["code"]}))
    return missing(request, is_open=True, former=former)


@repeatable  # a move names its step, and the other buttons do nothing a second time
@require_http_methods(["GET", "HEAD", "POST"])
@room_view
def room(request: HttpRequest, state: RoomState, me: Member) -> HttpResponse:
    if state.room.closed and state.stored is None:
        return missing(request)
    return _page(request, state, me)


@repeatable
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    state, me = _at_game(request, game_id)
    if state and me:
        # The room moves on to its next game, and this address would not.
        if state.is_live and (state.in_play or "review" not in request.GET):
            return redirect(state.room)
        return _page(request, state, me)
    if state and not state.in_play:
        return redirect("rooms:replay", game_id)
    return missing(request)


@require_POST
def give_up(request: HttpRequest, game_id: UUID) -> HttpResponse:
    state, me = _at_game(request, game_id)
    if not (state and me):
        return missing(request)
    with _refusal_as_warning(request):
        referee.give_up(state, me)
    return redirect(state.address)


@require_safe
@room_view
def news(request: HttpRequest, state: RoomState, me: Member) -> HttpResponseBase:
    renderer = TableRenderer(state, me, request.session.session_key or "", get_token(request))
    return news_of(request, state.room, renderer)


@require_safe
@room_view
def last_game(request: HttpRequest, state: RoomState, me: Member) -> HttpResponse:
    """For someone who was still reading their review when the host dealt again."""
    return redirect(state.room.games.filter(status=StoredGame.Status.OVER).first() or state.room)


def _at_game(request: HttpRequest, game_id: UUID) -> tuple[RoomState | None, Member | None]:
    try:
        stored = StoredGame.objects.select_related("room").get(pk=game_id)
    except StoredGame.DoesNotExist:
        return None, None
    state = state_of(stored.room, stored)
    return state, identity_of(request).member_of(state)


def _page(request: HttpRequest, state: RoomState, visitor: Member) -> HttpResponse:
    scripted, posting = "since" in request.GET, request.method == "POST"
    with _refusal_as_warning(request):
        if state.is_live and "hidden" not in request.GET:
            presence.attend(state, visitor)
        if posting:
            _act(state, visitor, request.POST)
        elif scripted or state.is_live:
            presence.keep_going(state)
    me = state.member(visitor.pk)
    if me is None:
        return redirect("rooms:start")
    if posting and not scripted:
        return redirect(state.address)
    if not posting and request.GET.get("since") == stamp(state):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    stored, seat = state.stored, state.seat_of(me)
    context = page_context(
        state, me, hinted=bool(stored and request.GET.get("hint") == str(stored.step))
    )
    if stored and stored.over and seat is not None:
        # It takes a while, so the result is shown first, and the page then asks for it.
        if "review" in request.GET or not (scripted or state.room.shared):
            context["slips"] = analysis.review(stored, state.game, seat)
        if not state.room.shared:
            context["tally"] = identity_of(request).tally()
    if group := context.get("group"):
        context["group_access"] = find_access(request, group.pk)
    if me.is_host and context["next_game"]:
        context["bot_form"] = BotForm(request.user)
    return render(request, "rooms/update.html" if scripted else "rooms/game.html", context)


def _act(state: RoomState, me: Member, posted: QueryDict) -> None:
    move, step = posted.get("move", ""), posted.get("step", "")
    action, _space, target = posted.get("do", "").partition(" ")
    if action in PLAIN:
        PLAIN[action](state, me)
    elif action in AIMED:
        AIMED[action](state, me, target)
    elif move == WAIT:
        presence.keep_going(state)
    elif move == CONFIRM:
        referee.choose_face_up(state, me, step, posted.getlist("face_up"))
    else:
        referee.make_move(state, me, step, move)


@contextmanager
def _refusal_as_warning(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except referee.NotAMove:
        messages.warning(request, _("That is not a move, so it changed nothing."))
    except ValidationError as refusal:
        messages.warning(request, refusal.messages[0])
    except PermissionDenied as refusal:
        messages.warning(request, str(refusal))
