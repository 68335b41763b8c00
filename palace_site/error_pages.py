"""What a visitor sees when a request fails: a page, or JSON under /api/."""

import sys

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.groups.access import NoKey
from games.groups.views.sharing import no_key
from games.words import figure
from palace_site.storage import disk
from palace_site.storage.outages import is_outage
from tournaments.access import Unseen


def error(request: HttpRequest, status: int, heading: str, explanation: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": explanation}, status=status)
    # After a crash the database may be the cause, so the page must not ask who is signed in.
    asking = request if status < 500 and hasattr(request, "user") else None
    page = render_to_string("error.html", {"heading": heading, "explanation": explanation}, asking)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        why = _(
            "This site is not set up to answer at this address. Whoever runs it can start it "
            "with --lan, or set PALACE_PUBLIC_URL or PALACE_ALLOWED_HOSTS."
        )
        # Plain text, as the stylesheet is no more reachable at this address than the page.
        return HttpResponse(why, "text/plain", status=400)
    if disk.is_to_blame(exception):  # a session that cannot be saved is reported as a bad request
        return _disk_full(request)
    if is_outage(exception):
        return _database_down(request)
    if isinstance(exception, RequestDataTooBig):
        why = _("A request holds at most %(size)s MiB of text.") % {
            "size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20
        }
    elif isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        why = _("A request holds at most %(fields)s fields and %(files)s files.") % {
            "fields": figure(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS),
            "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        }
    else:
        why = _("The request could not be read. Go back, reload the page and try again.")
    return error(request, 400, _("That request could not be read"), why)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NoKey):
        return no_key(request)
    why = str(exception) or _("You do not have access to this page.")
    return error(request, 403, _("Not your hand"), why)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Unseen):
        return render(request, "tournaments/unseen.html", status=404)
    why = _("There is nothing at this address. It may be mistyped, private or deleted.")
    return error(request, 404, _("Page not found"), why)


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.is_to_blame(sys.exception()):
        return _disk_full(request)
    if is_outage(sys.exception()):
        return _database_down(request)
    why = _("The site had an error. Try again in a moment.")
    return error(request, 500, _("Something went wrong"), why)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed") and _through_a_proxy(request):
        why = _(
            "Nothing was saved. This site is behind a proxy, and was not told the address that you "
            "use. Whoever runs it must set PALACE_PUBLIC_URL to that address."
        )
        return error(request, 403, _("This site is not fully set up"), why)
    why = _(
        "Nothing was saved. Go back, reload the page and send it again. The site needs cookies."
    )
    return error(request, 403, _("That form has expired"), why)


def _disk_full(request: HttpRequest) -> HttpResponse:
    why = _("The site's disk is full, so this was not saved. Whoever runs it must make room.")
    return error(request, 507, _("The site is out of space"), why)


def _database_down(request: HttpRequest) -> HttpResponse:
    why = _("The site cannot reach its database. Try again in a minute.")
    response = error(request, 503, _("The site is down for now"), why)
    response["Retry-After"] = "30"
    return response


def _through_a_proxy(request: HttpRequest) -> bool:
    """Whether the form came from our own page, at an address other than the one that we see."""
    same_host = request.headers.get("Origin") == f"https://{request.get_host()}"
    return same_host or request.headers.get("Sec-Fetch-Site") == "same-origin"
