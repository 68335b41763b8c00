"""Tags and filters for the table's pages."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import wording
from games.common.charts import Chart
from games.common.log import worded
from games.groups.authors import author_in_words
from games.groups.me import find_me
from games.models import Player
from games.names import alphabetical
from games.scoring.championships.standings import LongRun
from games.scoring.offline.release import current_release
from games.scoring.punctuation import with_semicolons
from games.standings import Format, Progress, Ranked, Record, Result, columns
from games.standings.all_time import against_chance
from games.words import labelled, listed

MOST_OFFERED = 30  # anyone else says who they are on their own page

register = template.Library()
register.filter("headline", wording.headline)
register.filter("author", author_in_words)
register.filter("worded", worded)
register.filter("listed", listed)
register.filter("rounds_in_words", wording.rounds_in_words)


@register.filter
def heading(format_: Format, rounds: int) -> str:
    return format_.heading(rounds)


@register.filter
def to_go(format_: Format, left: int) -> str:
    return format_.to_go(left)


@register.filter
def final_totals(chart: Chart) -> str:
    """Ann 3; Bo 1."""
    return " ".join(with_semicolons([f"{player} {count}" for player, count in chart.totals]))


@register.simple_tag(takes_context=True)
def released(context: Context, path: str) -> str:
    """As `static`, at an address that changes with the file and with all that it imports."""
    return static(path) if context.get("shell") else current_release().prefix + path


@register.simple_block_tag(takes_context=True)
def mark_me(context: Context, content: str) -> str:
    """Marks what has the reader's id as its `data-player`.

    It works on finished markup, so the parts inside can be drawn once and cached for everyone.
    """
    request = context.get("request")
    if request and "data-player=" in content and (me := find_me(request, context["access"].group)):
        own = f'data-player="{me.uuid}"'
        return mark_safe(content.replace(own, f'{own} aria-current="true"'))
    return content


@register.inclusion_tag("scoring/parts/table.html")
def championship_table(
    format_: Format, progress: Progress[Player], links: object = True
) -> dict[str, Any]:
    records = [row.entry for row in progress.table]
    shown = columns.worth_showing(format_.columns(progress.anyone_missed), records)
    why = format_.why_unranked()
    lines = [_line(row, shown) | {"why": not row.rank and why} for row in progress.table]
    return {"columns": shown, "lines": lines, "links": links}


@register.inclusion_tag("scoring/parts/long_run.html")
def long_run_table(
    run: LongRun, title: str = "", links: object = True, fold: bool = False
) -> dict[str, Any]:
    """With `fold`, those who have played too little for a rank are put away under the table."""
    shown = columns.worth_showing(columns.long_run_columns(run.measure), run.records)
    needed, lines, guests = run.rounds_to_qualify, [], []
    by_wins = run.measure is Result.WON
    unmeasured = (
        _("Unranked: no round with a winner") if by_wins else _("Unranked: no round with a loser")
    )
    too_few = ngettext(
        "Unranked: under %(count)s round", "Unranked: under %(count)s rounds", needed
    ) % {"count": needed}
    for row in run.table:
        line = _line(row, shown)
        if against_chance(row.entry, run.measure) is None:
            line["why"] = unmeasured
        else:
            line["words"] = with_semicolons(columns.in_words(row.entry, run.measure))
        if fold and row.entry.player in run.guests:
            guests.append(line)
        else:
            lines.append({"why": not row.rank and too_few} | line)
    rounds = wording.rounds_in_words(run.rounds)
    return {
        "columns": shown,
        "lines": lines,
        "guests": guests,
        "needed": needed,
        "links": links,
        "caption": labelled(title, rounds),
        "by_wins": by_wins,
    }


@register.inclusion_tag("scoring/parts/record.html")
def record_in_words(run: LongRun, player: Player) -> dict[str, Any]:
    row = next((row for row in run.table if row.entry.player == player), None)
    measured = row and against_chance(row.entry, run.measure) is not None
    return {
        "row": row,
        "ranked": sum(bool(each.rank) for each in run.table),
        "rates": row
        and measured
        and " ".join(with_semicolons(columns.in_words(row.entry, run.measure))),
    }


@register.inclusion_tag("scoring/parts/own_record.html", takes_context=True)
def own_record(context: Context, run: LongRun, ask: bool = False) -> dict[str, Any]:
    """With `ask`, a phone that has not said whose it is gets the question instead.

    Without, it draws nothing for someone who played none of these rounds.
    """
    group = context["group"]
    me = find_me(context["request"], group)
    if not ask and all(record.player != me for record in run.records):
        return {}
    records = sorted(run.records, key=lambda record: -record.rounds) if ask else []
    players = [each.player for each in records if not each.player.archived][:MOST_OFFERED]
    players.sort(key=lambda player: alphabetical(player.name))
    return {"group": group, "run": run, "me": me, "players": players}


def _line(row: Ranked[Record[Player]], shown: Sequence[columns.Column]) -> dict[str, Any]:
    cells = [(column.weight, column.figure(row.entry)) for column in shown]
    return {"rank": row.rank, "player": row.entry.player, "cells": cells}
