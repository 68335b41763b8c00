"""Cards, positions, replays and rule sets, for any app's templates."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import QueryDict
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine import RANK_LETTERS, Record, Rules
from games.rulebook import addresses
from games.rulebook.frames import GAP, Frame, Viewer, frames, packed
from games.rulebook.graph import Graph
from games.rulebook.words import options
from games.rulebook.words.cards import card_name, letters, rank_name
from games.rulebook.words.moves import Narrator
from games.rulebook.words.point import Point
from games.rulebook.words.powers import special_cards
from games.words import cached_by_language

register = template.Library()


@register.filter
@cached_by_language(128)
def powers_of(rules: Rules) -> tuple[Point, ...]:
    return tuple(special_cards(rules))


@register.simple_tag(takes_context=True)
def card(context: Context, which: str | int) -> SafeString:
    """A drawn card: by name (`KH`, `**`, or `??` for its back), or a bare rank with no suit.

    It shows its power if the context has `marks`, as `words.kinds.marks` gives them.
    """
    return cards(context, [which])


@register.simple_tag(takes_context=True)
def cards(context: Context, several: Iterable[str | int]) -> SafeString:
    marks, markup = context.get("marks") or {}, _drawing()
    return SafeString("".join(markup(each, marks.get(_code(each)[0])) for each in several))


@register.simple_tag
def card_letters() -> str:
    """For board.js, which draws cards too."""
    return urlencode(letters())


def _code(which: str | int) -> str:
    return RANK_LETTERS[which] if isinstance(which, int) else which


@cached_by_language(16)
def _drawing() -> Callable[[str | int, str | None], SafeString]:
    """A cache for each language, so that a row of cards asks for the language only once."""
    return cache(_markup)


def _markup(which: str | int, mark: str | None) -> SafeString:
    if which == GAP:
        return format_html('<span class="card" data-card="{}"></span>', GAP)
    letter = letters().get(_code(which)[0])
    return format_html(
        '<span class="card" data-card="{}" role="img" aria-label="{}"{}>{}</span>',
        _code(which),
        rank_name(which) if isinstance(which, int) else card_name(which),
        format_html(' data-letter="{}"', letter) if letter else "",
        format_html('<i data-mark="{}"></i>', mark) if mark else "",
    )


@register.inclusion_tag("rulebook/board.html")
def position(record: Record, move: int | None = None, seat: int | None = None) -> dict[str, Any]:
    """The table after that many moves (by default, all), as `seat` saw it or with every card."""
    game = record.replay(move)
    frame = frames(game, Narrator(record.players), Viewer(seat), since=game.moves_made)[0]
    return _seated(frame, seat)


@register.inclusion_tag("rulebook/replay.html", takes_context=True)
def replay(
    context: Context,
    record: Record,
    printed: Mapping[int, str] | None = None,
    notes: Mapping[int, str] | None = None,
    graph: Graph | None = None,
) -> dict[str, Any]:
    """The replay viewer. It reads `move` and `seat` from the page's query string.

    `printed` is a bot's output to show beside the moves, by their numbers. `notes` are words to
    show above the table after that many moves. A `graph` brings notes of its own.
    """
    query = context["request"].GET
    seat = _number(query, "seat")
    if seat is not None and seat >= len(record.players):
        seat = None
    series = frames(record.replay(), Narrator(record.players), Viewer(seat))
    if printed:
        series = [replace(each, printed=printed.get(each.number, "")) for each in series]
    last = len(series) - 1
    move = min(_number(query, "move") or 0, last)
    others = query.copy()
    for own in ("move", "seat"):
        others.pop(own, None)
    kept = [(name, value) for name, values in others.lists() for value in values]
    if seat is not None:
        others["seat"] = seat
    return _seated(series[move], seat) | {
        "series": series,
        "powers": powers_of(record.rules),
        "data": packed(series),
        "seat": seat,
        "has_printed": bool(printed),
        "notes": sorted((graph.notes if graph else notes or {}).items()),
        "graph": graph,
        "last": last,
        "previous": max(move - 1, 0),
        "next": min(move + 1, last),
        "kept": kept,
        "link": f"?{others.urlencode()}&move=" if others else "?move=",
    }


@register.filter
def rules_title(rules: Rules | Mapping[str, Any]) -> str:
    return options.rules_title(_as_rules(rules))


@register.filter
def rules_query(rules: Rules | Mapping[str, Any]) -> str:
    return addresses.rules_query(_as_rules(rules))


def _as_rules(rules: Rules | Mapping[str, Any]) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.from_dict(rules)


def _seated(frame: Frame, seat: int | None) -> dict[str, Any]:
    """The viewer's seat is nearest, and the others follow it clockwise."""
    near = seat or 0
    others = frame.seats[near + 1 :] + frame.seats[:near]
    return {"frame": frame, "near": frame.seats[near], "others": others, "marks": frame.marks}


def _number(query: QueryDict, name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
