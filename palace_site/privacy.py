"""The page that says what the site stores, with its periods taken from the code that keeps them."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bots.rooms.limits import ABANDONED_AFTER
from games.common.idempotency.sending import KEPT_FOR
from games.transfer.imports.limits import UPLOAD_LIFE
from palace_site.storage.daily_backups import DAILY, WEEKLY


def with_contact(advice: str) -> str:
    """After advice to ask whoever runs the site, how to reach them."""
    if not settings.CONTACT:
        return advice
    return " ".join([advice, _("Contact: %(contact)s") % {"contact": settings.CONTACT}])


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "session_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "room_days": ABANDONED_AFTER.days,
        "form_days": KEPT_FOR.days,
        "upload_hours": UPLOAD_LIFE // timedelta(hours=1),
        "backups": settings.DAILY_BACKUPS_ON and {"daily": DAILY, "weekly": WEEKLY},
        "email_on": settings.EMAIL_ON,
    }
    return render(request, "privacy.html", context)
