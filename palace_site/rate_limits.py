"""How often one address may change things, or ask for what is costly to make.

Each of the site's processes counts in its own memory, which needs no broker, and also in Redis if
there is one. How much may be stored is each app's quota.
"""

import math
import time
from collections.abc import Callable
from http import HTTPStatus
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.words import figure
from palace_site.error_pages import error
from palace_site.route_limits import Rate, limits_of
from palace_site.shared_counts import shared_counts

HOUR = 3600


class RateLimitMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        assert request.resolver_match
        limit = limits_of(request.resolver_match.view_name).rate
        reading = request.method in ("GET", "HEAD", "OPTIONS")
        if not settings.RATE_LIMITS_ON or (reading and not limit.costly_to_read):
            return None
        wait = _seconds_to_wait(limit, request)
        if not wait:
            request.counted_by = limit  # type: ignore[attr-defined]
            return None
        why = _(
            # Translators: `what` is a plural, such as "new groups".
            "One address may make %(count)s %(what)s an hour. Nothing was saved; "
            "try again in %(minutes)s min."
        ) % {"count": figure(limit.an_hour), "what": _(limit.what), "minutes": math.ceil(wait / 60)}
        response = error(request, 429, _("Too much at once"), why)
        response["Retry-After"] = str(wait)
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        limit = getattr(request, "counted_by", None)
        if limit and limit.misses_only and response.status_code != HTTPStatus.NOT_FOUND:
            _seconds_to_wait(limit, request, count=-1)
        return response


def client(address: str) -> str:
    """Who is counted. With IPv6 one subscriber holds a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def _seconds_to_wait(limit: Rate, request: HttpRequest, count: int = 1) -> int:
    who = client(request.META.get("REMOTE_ADDR", ""))
    hour, into = divmod(int(time.time()), HOUR)
    key = f"{limit.what}/{who}/{hour}".replace(" ", "-")
    counts = caches["rate-limits"]
    counts.add(key, 0, HOUR)
    made, left = counts.incr(key, count), HOUR - into
    if settings.REDIS_URL:
        made = max(made, shared_counts(settings.CELERY_BROKER_URL).add(key, count, left))
    return left if made > limit.an_hour else 0
