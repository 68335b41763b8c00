"""Two layers: one outside the session and the CSRF check, and one inside every check."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy

from games.common.idempotency.sending import (
    Sending,
    Unanswered,
    begin_sending,
    identifying_cookies,
    sending_of,
)
from games.common.messages import was_refused

logger = logging.getLogger(__name__)

DOUBLE_TAP = timedelta(seconds=2)  # a later repeat may have been meant, so its sender is told
ALREADY_SENT = gettext_lazy(
    "That form had already been sent, so nothing was done twice. "
    "If you meant to do it again, reload its page first."
)

View = Callable[..., Any]


class ReplayMiddleware(MiddlewareMixin):
    """Keeps a reply with its cookies, and replays it even if it changed the CSRF token."""

    def process_view(self, request: HttpRequest, view: View, *_: Any) -> HttpResponse | None:
        if getattr(view, "repeatable", False) or getattr(view, "csrf_exempt", False):
            return None
        if sending := begin_sending(request):
            sending.look_up()
            return _replay(request, sending)
        return None

    def process_response(self, request: HttpRequest, reply: HttpResponseBase) -> HttpResponseBase:
        sending = sending_of(request)
        if sending and sending.claimed:
            _settle(request, sending, reply)
        elif sending and sending.is_repeat:
            for name, cookie in sending.receipt.cookies.items():
                if name in identifying_cookies() or not _is_late(sending):
                    reply.cookies.load(cookie)
        return reply


class TakeTurnsMiddleware(MiddlewareMixin):
    """Comes last, so that a request that a check turns away writes nothing."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not (sending := sending_of(request)):
            return None
        try:
            sending.take_turn()
        except Unanswered:
            return render(request, "common/unanswered.html", status=409)
        return _replay(request, sending)


def _replay(request: HttpRequest, sending: Sending) -> HttpResponse | None:
    if not sending.receipt.location:
        return None
    if _is_late(sending):
        messages.info(request, ALREADY_SENT)
    return HttpResponseRedirect(sending.receipt.location)


def _is_late(sending: Sending) -> bool:
    answered_at = sending.receipt.answered_at
    return answered_at is not None and sending.arrived_at - answered_at > DOUBLE_TAP


def _settle(request: HttpRequest, sending: Sending, reply: HttpResponseBase) -> None:
    assert request.resolver_match
    shown = reply.status_code == 200 and hasattr(request.resolver_match.func, "answers_repeats")
    try:
        if (shown or reply.has_header("Location")) and not was_refused(request):
            sending.keep(reply)
        else:
            sending.release()
    except DatabaseError:
        logger.exception("A form was answered, but its receipt could not be stored")
