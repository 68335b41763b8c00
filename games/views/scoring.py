"""The scoring page, the taps that it sends, and the poll that keeps it up to date."""

from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.access import Access, group_view, keep_remembering
from games.forms.taps import TapForm
from games.models import Group, Role
from games.queries.board import board_of, revision_of
from games.services.rounds import LooksAlike
from games.views.common import show

PARTS = ["state", "recent", "roster", "last", "names"]
CACHE_SECONDS = 60


@require_safe
@never_cache  # the form holds a fresh round id, which going back must not reuse
@group_view(Role.VIEW)
def score(request: HttpRequest, access: Access) -> HttpResponse:
    keep_remembering(request)
    return show(request, access, "score", tab="score", round_id=uuid4(), **_board(access))


@require_safe
@never_cache
def poll(request: HttpRequest, group_id: UUID) -> HttpResponseBase:
    """204 while the page's stamp is current, at the cost of one query and no session.

    Only someone who was shown this revision can know its stamp, and revoking a key makes a new
    revision, so nothing is given away by checking access only once there is news.
    """
    revision = revision_of(group_id)
    if revision is not None and request.GET.get("stamp") == _stamp(group_id, revision):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _news(request, group_id)


@group_view(Role.VIEW)
def _news(request: HttpRequest, access: Access) -> HttpResponse:
    return JsonResponse({**_board(access), "csrf": get_token(request)})


@require_POST
@group_view(Role.SCORE)
def tap(request: HttpRequest, access: Access) -> HttpResponse:
    status, reason = HTTPStatus.OK, ""
    try:
        TapForm(request.POST, group=access.group).carry_out(_device(request), access.by)
    except LooksAlike as doubt:
        status, reason = HTTPStatus.CONFLICT, str(doubt)
    except ValidationError as refusal:
        status, reason = HTTPStatus.BAD_REQUEST, " ".join(refusal.messages)

    if request.headers.get("Accept") == "application/json":
        return JsonResponse({**_board(access), "reason": reason}, status=status)
    if status is HTTPStatus.CONFLICT:
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
        return show(request, access, "lookalike", reason=reason, fields=fields)
    if reason:
        messages.error(request, reason)
    return redirect(access.group)


def _board(access: Access) -> dict[str, Any]:
    """The changing parts of the page, drawn once for all the phones that are watching."""
    group = access.group
    stamp = _stamp(group.pk, group.revision)
    if (drawn := cache.get(f"board:{stamp}")) is None:
        drawn = _draw(group)
        cache.set(f"board:{stamp}", drawn, CACHE_SECONDS)
    return {"revision": group.revision, "stamp": stamp, "parts": drawn[access.can_score]}


def _draw(group: Group) -> dict[bool, dict[str, str]]:
    """The parts for those who can score and for those who cannot, from one reading."""
    board = board_of(group)

    def part(name: str, can_score: bool = True) -> str:
        context = {"group": group, "can_score": can_score, "board": board}
        return render_to_string(f"games/board/{name}.html", context)

    scoring = {name: part(name) for name in PARTS}
    return {True: scoring, False: {"state": part("state", False), "recent": scoring["recent"]}}


def _stamp(group_id: UUID, revision: int) -> str:
    return _digest("board", f"{group_id}:{revision}")


def _device(request: HttpRequest) -> str:
    return _digest("device", request.session.session_key or "")


def _digest(purpose: str, text: str) -> str:
    return salted_hmac(f"games.{purpose}", text, algorithm="sha256").hexdigest()[:16]
