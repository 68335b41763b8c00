"""How django-axes counts failed sign-ins, and what it shows."""

from typing import Any

from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.names import look_key
from palace_site.accounts.models import User
from palace_site.error_pages import error


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Sign-in ignores case, so the count of failures must too."""
    return look_key(str((credentials or request.POST).get("username", "")))


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    why = _("There were too many wrong passwords for this name. Try again in %(minutes)s minutes.")
    return error(request, 429, _("Sign-in is paused"), why % {"minutes": minutes})


class LiftPause:
    """Listed among the password validators, which hear of every new password, however it is set."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return _("If you reset your password, you can sign in at once.")

    def password_changed(self, password: str, user: User) -> None:
        reset(username=look_key(user.username))
