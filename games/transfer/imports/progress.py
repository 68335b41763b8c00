"""Showing how far a long import has come."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.groups.access import Access
from games.models import Staging
from games.models.staging import ACTIVE
from games.transfer.imports.models import Upload
from games.words import figure


@require_safe
@never_cache
def progress(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    """Only two counts, for whoever knows the preview's address."""
    staging = _under_way(upload_id) or Staging()
    return JsonResponse({"done": staging.done, "total": staging.total, "text": _how_far(staging)})


def page_if_under_way(
    request: HttpRequest, access: Access | None, upload: Upload
) -> HttpResponse | None:
    """What stands in for a preview while its file is being imported."""
    if not (staging := _under_way(upload.pk)):
        return None
    context = {"access": access, "tab": "more", "upload": upload, "staging": staging}
    page = render(request, "imports/under_way.html", context | {"how_far": _how_far(staging)})
    page["Refresh"] = "2"
    return page


def as_asked(request: HttpRequest, redirect: HttpResponse) -> HttpResponse:
    """progress.js goes on to the next page itself: following it there would use up its messages."""
    if request.headers.get("Prefer") == "return=minimal":
        redirect.status_code = 204
    return redirect


def _how_far(staging: Staging) -> str:
    return _("%(done)s of %(total)s rounds stored") % {
        "done": figure(staging.done),
        "total": figure(staging.total),
    }


def _under_way(upload: UUID) -> Staging | None:
    return Staging.objects.filter(ACTIVE, discarded=False, upload=upload).first()
