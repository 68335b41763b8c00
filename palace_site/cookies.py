"""Taking over the cookies of releases that gave them Django's usual names.

Browsers share cookies between all the ports of a host, so a cookie with one of those names may as
well be another site's. Such a one is left alone, unless it holds the very CSRF token that we do.
"""

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.signing import BadSignature, get_cookie_signer
from django.http import HttpRequest, HttpResponse


class CarryOverSessionMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        if "csrftoken" in cookies:  # forms that are still open were made for it
            cookies.setdefault(settings.CSRF_COOKIE_NAME, cookies["csrftoken"])
        if _has_our_messages(request):
            cookies.setdefault(settings.MESSAGE_COOKIE_NAME, cookies["messages"])
        old = "" if settings.SESSION_COOKIE_NAME in cookies else cookies.get("sessionid", "")
        ours = old.isalnum() and self.SessionStore().exists(old)
        if ours:
            cookies[settings.SESSION_COOKIE_NAME] = old
        super().process_request(request)
        request.session.modified = ours  # which sends it back under its new name

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if settings.MESSAGE_COOKIE_NAME in response.cookies and _has_our_messages(request):
            response.delete_cookie("messages")
        _copy_csrf_cookie(request, response)
        return super().process_response(request, response)


def _copy_csrf_cookie(request: HttpRequest, response: HttpResponse) -> None:
    """For scripts that read it under its usual name. Losing the copy costs a browser nothing."""
    ours = response.cookies.get(settings.CSRF_COOKIE_NAME)
    usual = request.COOKIES.get("csrftoken")
    if ours and usual in (None, request.COOKIES.get(settings.CSRF_COOKIE_NAME)):
        response.cookies["csrftoken"] = ours.value
        response.cookies["csrftoken"].update(ours)


def _has_our_messages(request: HttpRequest) -> bool:
    if "messages" not in request.COOKIES:
        return False
    try:
        get_cookie_signer("django.contrib.messages").unsign(request.COOKIES["messages"])
    except BadSignature:
        return False
    return True
