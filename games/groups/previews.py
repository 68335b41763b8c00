"""What a chat app is shown when it fetches an invitation to draw a preview of it.

It gets a card that is the same for every link of a kind, working or not. So it learns nothing, and
is given no session that holds a key.
"""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.translation import gettext_lazy

from games.common.links import reachable_url

View = Callable[..., HttpResponseBase]

# The same apps' built-in browsers are people, and also name their app, though never first. iMessage
# and LINE call themselves facebookexternalhit, and Signal calls itself WhatsApp.
_AGENTS = re.compile(
    r"^(WhatsApp|Viber|Synapse)\b"
    r"|facebookexternalhit|Facebot|meta-external|Twitterbot|TelegramBot|Discordbot|Slackbot"
    r"|SkypeUriPreview|MicrosoftPreview|Snap ?URL ?Preview|LinkedInBot|GroupMeBot|Mattermost-Bot"
    r"|kakaotalk-scrap|vkShare|redditbot|Google-?Messages|Google-PageRenderer|Iframely|Embedly",
    re.IGNORECASE,
)
_LANGUAGE = "lang"
_TITLES = {
    "group": gettext_lazy("An invitation to a Palace group"),
    "night": gettext_lazy("An invitation to a Palace club night"),
    "room": gettext_lazy("An invitation to a game of Palace"),
    "tournament": gettext_lazy("An invitation to a Palace tournament"),
}


def is_preview(request: HttpRequest) -> bool:
    agent = request.headers.get("User-Agent", "")
    return request.method in ("GET", "HEAD") and bool(_AGENTS.search(agent))


def with_language(url: str) -> str:
    """For a link to pass on: a chat app that fetches it does not know who sent it."""
    language = translation.get_language()
    if language == settings.LANGUAGE_CODE:
        return url
    return f"{url}{'&' if '?' in url else '?'}{_LANGUAGE}={language}"


def in_senders_language(request: HttpRequest) -> AbstractContextManager[None]:
    """The one that `with_language` put in the address, or else the reader's."""
    named = request.GET.get(_LANGUAGE, "")
    known = named in dict(settings.LANGUAGES)
    return translation.override(named if known else translation.get_language())


def card(request: HttpRequest, kind: str) -> HttpResponse:
    """Drawn without the request, so that it neither reads a cookie nor sets one."""
    image = reachable_url(request, static("games/invitation.png"))
    with in_senders_language(request):
        page = render_to_string("groups/preview.html", {"title": _TITLES[kind], "image": image})
    response = HttpResponse(page)
    add_never_cache_headers(response)
    return response


def invitation(kind: str) -> Callable[[View], View]:
    """For a view whose address is passed round in chats. Put it outside any check of access."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            response = card(request, kind) if is_preview(request) else view(request, **kwargs)
            patch_vary_headers(response, ["User-Agent"])
            return response

        return guarded

    return decorate
