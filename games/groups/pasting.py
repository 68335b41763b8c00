"""Opening a pasted link, for a browser that no link can reach.

An app on an iPhone's home screen has no address bar, and "Open in Safari" passes on the address
that an invitation led to, not the invitation.
"""

import re
from urllib.parse import SplitResult, unquote, urlsplit

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.request import validate_host
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.common.forms import posted
from games.common.idempotency import repeatable
from games.limits import MAX_PASTED

# Only what our own links are made of, so that a link ends where the chat's punctuation begins.
_LINK = re.compile(
    r"(?<![\w.-])(?:https?://)?(?:[\w.-]*|\[::1\])(?::\d+)?/[\w/.:%?=&-]*", re.A | re.I
)
_NOT_PAGES = {"admin", "api"}


class PasteForm(forms.Form):
    """Its `link` is cleaned to a path of this site."""

    link = forms.CharField(
        max_length=MAX_PASTED, error_messages={"required": gettext_lazy("Paste the link first.")}
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        addresses = (request.build_absolute_uri("/"), settings.PUBLIC_URL, settings.LAN_URL)
        self.ports = {urlsplit(address).port for address in addresses if address}

    def clean_link(self) -> str:
        elsewhere = ""
        for link in _links_in(self.cleaned_data["link"]):
            if page := _page_of(link):
                if self._is_ours(link):
                    return f"{page}?{link.query}" if link.query else page
                elsewhere = elsewhere or link.netloc
        if elsewhere:
            raise ValidationError(
                _("That link is for another site, %(site)s. Open it there.") % {"site": elsewhere}
            )
        raise ValidationError(
            _("There is no Palace link in that. Copy the whole link and try again.")
        )

    def _is_ours(self, link: SplitResult) -> bool:
        """One computer may run several sites, each on its own port."""
        host, _colon, port = link.netloc.rpartition(":")
        if not port.isdigit():
            host, port = link.netloc, ""
        known = validate_host(host.lower(), settings.ALLOWED_HOSTS)
        return not host or (known and (int(port) if port else None) in self.ports)


def _links_in(text: str) -> list[SplitResult]:
    found = (match.rstrip(".:?") for match in _LINK.findall(text))
    return [urlsplit(link if "://" in link else f"//{link}") for link in found]


def _page_of(link: SplitResult) -> str | None:
    """Its last slash may be lost, or the next line of a message may have run on after it."""
    for path in (link.path, f"{link.path}/", link.path[: link.path.rfind("/") + 1]):
        match = path.strip("/") and is_valid_path(unquote(path))
        if match and _NOT_PAGES.isdisjoint(match.namespaces):
            return path
    return None


@repeatable  # it changes nothing, and a receipt would store the link's secret
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest) -> HttpResponse:
    form = PasteForm(request)
    if form.is_valid():
        return redirect(form.cleaned_data["link"])
    return render(request, "groups/open_link.html", {"pasted": form})
