"""Refusing a body that is over its route's limit."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from palace_site.error_pages import error
from palace_site.route_limits import KIB, MIB, limits_of


class BodyLimitMiddleware(MiddlewareMixin):
    """It goes before the CSRF check, which reads the body."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        assert request.resolver_match
        limit = limits_of(request.resolver_match.view_name).body
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if not length.isdecimal() or int(length) <= limit:
            return None
        size = f"{limit // MIB} MiB" if limit >= MIB else f"{limit // KIB} KiB"
        why = _("A request to this address can be at most %(size)s. Nothing was saved.")
        return error(request, 413, _("That is too much to send"), why % {"size": size})
