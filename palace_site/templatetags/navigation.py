"""The links at the top and foot of every page."""

from dataclasses import dataclass

from django import template
from django.conf import settings
from django.template import Context
from django.urls import reverse
from django.utils.translation import pgettext

register = template.Library()

ARENA = {
    "Bots": "/bots/",
    "Tournaments": "/tournaments/",
    "Ladder": "/ladder/",
    "Tutorial": "/docs/tutorial/",
    "Reference": "/docs/bots/",
}


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool
    roomy: bool = False  # shown only where the screen is wide enough


@register.inclusion_tag("navigation/links.html", takes_context=True)
def site_links(context: Context) -> dict[str, list[Link]]:
    path = _path(context)
    signed_in = getattr(context.get("user"), "is_authenticated", False)
    if signed_in:
        account = (pgettext("top bar", "Account"), "/accounts/")
    else:
        account = (pgettext("top bar", "Sign in"), "/accounts/login/")
    # Inside a group, the rules are the ones that it plays by.
    group = getattr(context.get("access"), "group", None)
    rules = reverse("rulebook:group", args=[group.pk]) if group else "/rules/"
    return {
        "links": [
            Link(pgettext("top bar", "Scores"), "/scores/", bool(group) and path != rules),
            Link(pgettext("top bar", "Play"), "/play/", path.startswith(("/play/", "/rooms/"))),
            Link(pgettext("top bar", "Rules"), rules, path == rules),
            Link(pgettext("top bar", "Arena"), ARENA["Bots"], _in_arena(path), roomy=True),
            Link(*account, path.startswith("/accounts/")),
        ]
    }


@register.inclusion_tag("navigation/arena.html", takes_context=True)
def arena_links(context: Context) -> dict[str, list[Link]]:
    path = _path(context)
    links = [
        Link(label, url, path.startswith(url), roomy=label == "Reference")
        for label, url in ARENA.items()
    ]
    return {"links": links if _in_arena(path) else []}


@register.simple_tag
def site_languages() -> list[tuple[str, str]]:
    """Each under its own name, which Django's tag would translate."""
    return list(settings.LANGUAGES)


def _in_arena(path: str) -> bool:
    return path.startswith(tuple(ARENA.values()))


def _path(context: Context) -> str:
    """The page's path. The page for a server error is drawn without a request."""
    return getattr(context.get("request"), "path", "")
