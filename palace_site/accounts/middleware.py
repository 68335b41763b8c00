from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class CheckSignInMiddleware(MiddlewareMixin):
    """Ends a session whose password has changed before a page can read the group keys in it.

    Django looks only when `request.user` is first used, which may be too late.
    """

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> None:
        cookieless = request.path.startswith(("/api/", "/healthz"))
        if not cookieless and not getattr(view, "checks_sign_in", False):
            bool(request.user)
