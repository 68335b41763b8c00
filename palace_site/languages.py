"""Which language a request is answered in."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

# Their pages are English, between a header and a footer in the reader's language.
ENGLISH_APPS = {"admin", "bots", "classes", "manual", "tournaments", "trials"}

switch = require_POST(set_language)


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if not request.path.startswith("/api/"):
            super().process_request(request)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> None:
        assert request.resolver_match
        if request.resolver_match.app_name in ENGLISH_APPS:
            translation.activate(settings.LANGUAGE_CODE)

    def process_response(self, request: HttpRequest, reply: HttpResponseBase) -> HttpResponseBase:
        reply.headers.setdefault("Content-Language", str(translation.get_language()))
        if hasattr(request, "LANGUAGE_CODE") and "immutable" not in reply.get("Cache-Control", ""):
            patch_vary_headers(reply, ("Accept-Language", "Cookie"))
        translation.deactivate()  # the thread's next work may be anyone's
        return reply
