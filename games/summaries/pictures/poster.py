"""What the picture of a result says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext, pgettext

from games.common.wording import rounds_in_words
from games.limits import MAX_BIGGEST_LOSERS
from games.models import Championship, Player
from games.scoring.championships.standings import standings_of
from games.standings import Part, Progress, Ranked, Record
from games.standings.columns import long_run_score, rates
from games.standings.ranking import Entry
from games.summaries.leagues.table import League, league_of
from games.summaries.models import Season, Share
from games.summaries.results import terms_in_words
from games.summaries.summary import Summary, summary_of
from games.words import figure

MOST_LINES = 7  # of the table, counting the one that says how many more there are

Table = Sequence[Ranked[Record[Player]]]


@dataclass(frozen=True)
class Person:
    name: str
    colour: str
    emoji: str = ""
    rank: int | None = None


@dataclass(frozen=True)
class Row:
    person: Person
    figure: str
    aside: str = ""


@dataclass(frozen=True)
class Mention:
    """Some people, and what is said of them. With nobody, the words stand alone."""

    people: list[Person]
    words: str
    detail: str = ""


@dataclass(frozen=True)
class Poster:
    group: str
    title: str
    kind: str  # stands in for a title that cannot be drawn
    note: str
    top: Mention
    crowned: bool
    loser: Mention | None
    heading: str  # of the table
    measure: str  # of its figures
    rows: list[Row]
    more: int


def poster_of(share: Share) -> Poster:
    subject = share.subject
    if isinstance(subject, Championship):
        return _of_championship(subject, standings_of(subject), share.group.name)
    if isinstance(subject, Season) and subject.league:
        return _of_league(league_of(subject), share.group.name)
    return _of_summary(summary_of(share.group, subject), share.group.name, share.group.loser_word)


def _of_championship(championship: Championship, progress: Progress[Player], group: str) -> Poster:
    format_, table = championship.format, progress.table
    (score,) = (each for each in format_.columns(progress.anyone_missed) if each.weight == "score")
    rows, more = _rows(table, lambda record: (str(score.figure(record)), ""))
    if champions := _people(progress.champions, table):
        played_off = _("after a playoff") if Part.PLAYOFF in progress.parts else ""
        if progress.walkovers and not played_off:
            played_off = _("by a walkover")
        top = _champions(champions, played_off)
    elif progress.in_playoff:
        top = Mention(
            _people(progress.contenders, table), pgettext("under their names", "are in a playoff")
        )
    elif leaders := _leaders(table):
        top = Mention(
            leaders,
            npgettext("under their names", "is in the lead", "share the lead", len(leaders)),
            format_.to_go(progress.left),
        )
    else:
        top = Mention([], _("All to play for"))
    # Not "biggest loser": the scoring page gives that name to the whole evening's, who may differ.
    loser = _most_losses(
        table, top, lambda count: npgettext("in a picture", "Lost the most", "Lost the most", count)
    )
    return Poster(
        group=group,
        title=str(championship),
        kind=_("Championship"),
        note=_joined(_day(championship.decided_on), terms_in_words(championship, progress)),
        top=top,
        crowned=progress.finished,
        loser=loser if progress.finished else None,
        heading=_("Final standings") if progress.finished else _("Standings"),
        measure=score.heading,
        rows=rows,
        more=more,
    )


def _of_league(league: League, group: str) -> Poster:
    shown = _what_fits(league.table)
    leaders = [_person(player, 1) for player in league.leaders]
    count = len(leaders)
    if league.finished:
        words = npgettext(
            "under their names", "is the league champion", "share the league title", count
        )
    else:
        words = npgettext("under their names", "leads the league", "share the lead", count)
    top = Mention(leaders, words, league.top_score)
    return Poster(
        group=group,
        title=league.season.name,
        kind=_("League"),
        note=_joined(league.length, league.what_counts),
        top=top if leaders else Mention([], league.headline),
        crowned=bool(league.champions),
        loser=None,
        heading=_("Final table") if league.finished else pgettext("standings", "The table"),
        measure=pgettext("league", "Points"),
        rows=[Row(_person(row.entry.player, row.rank), row.entry.points) for row in shown],
        more=len(league.table) - len(shown),
    )


def _of_summary(summary: Summary, group: str, loser_title: str) -> Poster:
    table, measure = summary.run.table, summary.run.measure

    def figures(record: Record[Player]) -> tuple[str, str]:
        own, luck = rates(record, measure)
        # Translators: the percentage that luck alone would give, in a very small space.
        return own, _("luck %(share)s") % {"share": luck}

    rows, more = _rows(table, figures)
    if summary.one_evening and len(summary.titles) == 1:  # as the text does, whoever tops the table
        (title,) = summary.titles
        top = _champions(_people(title["champions"], table), title["name"])
    elif leaders := _leaders(table):
        top = Mention(leaders, npgettext("under their names", "came top", "came top", len(leaders)))
    else:
        top = Mention([], _("All square") if table else _("No rounds"))
    note = rounds_in_words(summary.run.rounds)
    if summary.one_evening:
        loser = _most_losses(
            table,
            top,
            lambda count: npgettext("in a picture", "Biggest loser", "Biggest losers", count),
        )
    else:
        # Translators: this follows the loser's title, above the name of whoever holds it.
        last, why = summary.last_loser, _("lost the last round")
        note = ngettext(
            "%(rounds)s on %(count)s evening", "%(rounds)s on %(count)s evenings", summary.evenings
        ) % {"rounds": note, "count": figure(summary.evenings)}
        loser = Mention(_people([last], table), loser_title, why) if last else None
    return Poster(
        group=group,
        title=summary.name,
        kind=_("Season"),
        note=note if table else "",
        top=top,
        crowned=True,
        loser=loser,
        heading=_("The whole evening") if summary.one_evening else _("Standings"),
        measure=long_run_score(measure).heading,
        rows=rows,
        more=more,
    )


def _rows(
    table: Table, figures: Callable[[Record[Player]], tuple[str, str]]
) -> tuple[list[Row], int]:
    shown = _what_fits(table)
    rows = [Row(_person(row.entry.player, row.rank), *figures(row.entry)) for row in shown]
    return rows, len(table) - len(rows)


def _what_fits(table: Sequence[Ranked[Entry]]) -> Sequence[Ranked[Entry]]:
    return table if len(table) <= MOST_LINES else table[: MOST_LINES - 1]


def _champions(people: list[Person], detail: str) -> Mention:
    words = npgettext("under their names", "is the champion", "share the title", len(people))
    return Mention(people, words, detail)


def _most_losses(table: Table, top: Mention, words: Callable[[int], str]) -> Mention | None:
    """`words` is given how many they are."""
    most = max((row.entry.losses for row in table), default=0)
    losers = _people([row.entry.player for row in table if row.entry.losses == most], table)
    if not most or len(losers) > MAX_BIGGEST_LOSERS or any(loser in top.people for loser in losers):
        return None
    if len(losers) == 1:
        lost = ngettext("%(count)s loss", "%(count)s losses", most)
    else:
        lost = ngettext("%(count)s loss each", "%(count)s losses each", most)
    return Mention(losers, words(len(losers)), lost % {"count": figure(most)})


def _leaders(table: Table) -> list[Person]:
    return [_person(row.entry.player, 1) for row in table if row.rank == 1]


def _people(players: Sequence[Player], table: Table) -> list[Person]:
    ranks = {row.entry.player: row.rank for row in table}
    return [_person(player, ranks.get(player)) for player in players]


def _person(player: Player, rank: int | None) -> Person:
    return Person(player.name, player.colour, player.emoji, rank)


def _day(day: date | None) -> str:
    return date_format(day, pgettext("date format", "j F Y")) if day else ""


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
