"""The scoring page, the taps that it sends, and the poll that keeps it up to date."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, cast
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.news import news_of
from games.groups.access import Access, checks_sign_in, group_view, keep_remembering
from games.groups.me import claimed_id
from games.groups.views.pages import show
from games.models import Role
from games.scoring.offline.release import current_release
from games.scoring.taps.board import Board, board_of, revision_of
from games.scoring.taps.facts import milliseconds, phone_facts, twin_facts
from games.scoring.taps.forms import TapForm
from games.scoring.taps.lookalikes import LooksAlike, ask_if_same, device_of
from games.scoring.taps.reasons import reasons_by_language

CACHE_SECONDS = 60
CLOCK = "Palace-Clock"  # a phone's own may be wrong


@require_safe
@never_cache  # the form holds a fresh round id, which going back must not reuse
@group_view(Role.VIEW)
def score(request: HttpRequest, access: Access) -> HttpResponse:
    keep_remembering(request)
    if (current := access.group.current) and current.table_size:
        return redirect(current.desk_url)
    board = cast(Board, SimpleLazyObject(lambda: board_of(access.group)))  # parts may be cached
    news = _news(request, access, lambda: board) | {"now": milliseconds(timezone.now())}
    context = {"tab": "score", "round_id": uuid4(), "can_score": access.can_score}
    return show(request, access, "scoring/score.html", board=board, news=news, **context)


@checks_sign_in
@require_safe
@never_cache
def poll(request: HttpRequest, group_id: UUID) -> HttpResponseBase:
    """204 while the page's stamp is current, at the cost of one query and no session.

    Only someone who was shown this revision can know its stamp, and revoking a key makes a new
    revision, so nothing is given away by checking access only once there is news.
    """
    revision = revision_of(group_id)
    if revision is not None and request.GET.get("stamp") == _stamp(group_id, revision):
        response: HttpResponseBase = HttpResponse(status=HTTPStatus.NO_CONTENT)
    else:
        response = _whole_board(request, group_id)
    response[CLOCK] = str(milliseconds(timezone.now()))
    return response


@require_safe
@group_view(Role.VIEW)
def news(request: HttpRequest, access: Access) -> HttpResponseBase:
    """Says when to poll."""
    return news_of(request, access.group)


@group_view(Role.VIEW)
def _whole_board(request: HttpRequest, access: Access) -> HttpResponse:
    news = _news(request, access, lambda: board_of(access.group))
    return JsonResponse(news | {"csrf": get_token(request)})


@require_POST
@group_view(Role.SCORE)
def tap(request: HttpRequest, access: Access) -> HttpResponse:
    form, status, doubt = TapForm(request.POST, group=access.group), HTTPStatus.OK, None
    more: dict[str, Any] = {}
    try:
        reason = form.carry_out(device_of(request), access.by)
    except LooksAlike as raised:
        status, reason, doubt = HTTPStatus.CONFLICT, str(raised), raised
        more["twin"] = twin_facts(raised.twin)
    except ValidationError as refusal:
        status, reason = HTTPStatus.BAD_REQUEST, " ".join(refusal.messages)
        more["reasons"] = reasons_by_language(refusal)

    if request.headers.get("Accept") == "application/json":
        answer = _news(request, access, lambda: board_of(access.group, form.roster))
        return JsonResponse(answer | {"reason": reason} | more, status=status)
    if doubt:
        return ask_if_same(request, access, doubt)
    if reason:
        messages.error(request, reason)
    return redirect(access.group)


def _news(request: HttpRequest, access: Access, read_board: Callable[[], Board]) -> dict[str, Any]:
    """The facts are worked out once for all the phones that are watching."""
    group = access.group
    stamp = _stamp(group.pk, group.revision)
    if (facts := cache.get(f"facts:{stamp}")) is None:
        facts = phone_facts(read_board())
        cache.set(f"facts:{stamp}", facts, CACHE_SECONDS)
    return {
        "revision": group.revision,
        "stamp": stamp,
        "release": current_release().prefix,
        "can_score": access.can_score,
        "facts": facts | {"me": claimed_id(request, group.pk)},
    }


def _stamp(group_id: UUID, revision: int) -> str:
    """An upgrade is news too."""
    text = f"{group_id}:{revision}:{current_release().prefix}"
    return salted_hmac("games.board", text, algorithm="sha256").hexdigest()[:16]
