"""Pages that keep themselves up to date: each asks for itself, saying which revision it shows."""

from collections.abc import Callable
from http import HTTPStatus
from threading import RLock
from typing import Any, TypeVar

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject

from games.common.languages import in_english
from games.common.news import news_of
from games.models import Championship
from games.nights.queries import Night, night_of

CACHE_SECONDS = 600

Value = TypeVar("Value")
_one_at_a_time = RLock()  # every screen hears of a change at the same moment


def until_changed(championship: Championship, name: str, make: Callable[[], Value]) -> Value:
    """Made once for all the screens that are watching, and again when the group has changed."""
    # A restored championship keeps its id, in a new group whose revisions start again.
    key = f"{championship.group_id}:{championship.pk}:{name}"
    revision = championship.group.revision
    with _one_at_a_time:
        kept: tuple[int, Value] | None = cache.get(key)
        if kept is None or kept[0] < revision:
            kept = revision, make()
            cache.set(key, kept, CACHE_SECONDS)
    return kept[1]


def current_night(championship: Championship) -> Night:
    """It holds no words, so readers of every language share one entry."""
    with in_english():
        return until_changed(championship, "whole", lambda: night_of(championship))


def draw_for_all(championship: Championship, part: str, name: str = "", **context: Any) -> str:
    """A part of a page that is the same for all in one language. `name` tells variants apart."""

    def draw() -> str:
        return render_to_string(part, _shared(championship) | context)

    return until_changed(championship, part + name, draw)


def no_news(request: HttpRequest, championship: Championship) -> HttpResponseBase | None:
    """The answer to a page that only listens for news, or that is up to date."""
    if request.method == "GET" and "news" in request.GET:
        return news_of(request, championship.group)
    if request.method == "GET" and request.GET.get("seen") == str(championship.group.revision):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return None


def show(
    request: HttpRequest, championship: Championship, template: str, **context: Any
) -> HttpResponse:
    poll = f"{request.path}?seen={championship.group.revision}"
    return render(
        request, f"nights/{template}.html", _shared(championship) | context | {"poll": poll}
    )


def _shared(championship: Championship) -> dict[str, Any]:
    """The whole night is read only if a template uses it."""
    night: Any = SimpleLazyObject(lambda: current_night(championship))
    progress = SimpleLazyObject(lambda: night.progress)
    return {"championship": championship, "night": night, "progress": progress}
