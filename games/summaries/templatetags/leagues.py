"""A league's table, and what a championship's pages say of its leagues."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.groups.me import find_me
from games.models import Championship
from games.summaries.leagues.points import Score, in_figures
from games.summaries.leagues.table import League, league_of, leagues_around
from games.words import cached_by_language

NIGHTS_A_PAGE = 60
ROWS_A_HEADING = 25  # in a long table, the dates are repeated
ROWS_BETWEEN_HEATS, ROWS_AFTER_THE_NIGHT = 10, 30  # on the wall

register = template.Library()


@register.inclusion_tag("summaries/parts/league_table.html", takes_context=True)
def league_table(context: Context, league: League) -> dict[str, Any]:
    """The latest night comes first, beside the total, where a phone has room to show it."""
    request, access = context.get("request"), context.get("access")
    latest_first = range(len(league.nights))[::-1]
    page = Paginator(latest_first, NIGHTS_A_PAGE).get_page(request and request.GET.get("page"))
    shown, cell = list(page), _remembered_cell()
    rows = [
        (row.rank, row.entry, mark_safe("".join(cell(row.entry.scores.get(n)) for n in shown)))
        for row in league.table
    ]
    me = find_me(request, access.group) if request and access else None
    return {
        "request": request,
        "links": bool(access),
        "league": league,
        "page": page,
        "nights": [league.nights[n] for n in shown],
        "parts": [rows[at : at + ROWS_A_HEADING] for at in range(0, len(rows), ROWS_A_HEADING)],
        "own": next((row for row in league.table if row.entry.player == me), None),
    }


@cached_by_language(16)
def _remembered_cell() -> Callable[[Score | None], SafeString]:
    """Looking up the language for each cell would take longer than all the rest."""
    return lru_cache(maxsize=4096)(_cell)


def _cell(score: Score | None) -> SafeString:
    """Not in the template, which would take ten times as long over a large club's."""
    if score is None:
        return mark_safe("<td>–</td>")
    points = in_figures(score.halves)
    if not score.counted:
        points = format_html("<s>({})</s>", points)
    return format_html("<td><mark>{}</mark></td>" if score.rank == 1 else "<td>{}</td>", points)


@register.inclusion_tag("summaries/parts/league_doors.html", takes_context=True)
def league_doors(context: Context, championship: Championship) -> dict[str, Any]:
    """A table is worked out only once the night is over, so that a busy desk stays quick."""
    seasons = leagues_around(championship)
    return {
        "championship": championship,
        "leagues": [(each, championship.finished and league_of(each)) for each in seasons],
        "can_start": context["access"].can_score,
    }


@register.inclusion_tag("summaries/parts/league_wall.html")
def league_on_the_wall(championship: Championship) -> dict[str, Any]:
    if not (seasons := leagues_around(championship)):
        return {}
    league = league_of(seasons[0])
    rows = league.table[: ROWS_AFTER_THE_NIGHT if championship.finished else ROWS_BETWEEN_HEATS]
    return {
        "league": league,
        "rows": rows,
        "more": len(league.table) - len(rows),
        "with_tonight": championship.finished,
    }
