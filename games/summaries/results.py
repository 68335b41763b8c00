"""What a shared link shows, and the same in a few lines for a chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from games.models import Championship, Player
from games.scoring.championships.standings import standings_of
from games.standings import Part, Progress, Ranked, Record
from games.standings.columns import Column, long_run_score
from games.standings.formats import FirstToWins, Heats
from games.summaries.leagues.table import league_of
from games.summaries.models import Season, Share
from games.summaries.summary import Line, Summary, summary_of
from games.words import figure, listed

MOST_ROWS = 8
MOST_TITLES = 3


@dataclass(frozen=True)
class SharedResult:
    title: str
    headline: str
    details: list[str]
    context: dict[str, Any]  # for summaries/shared.html

    @property
    def text(self) -> str:
        return "\n".join([self.title, self.headline, *self.details])


def result_of(share: Share) -> SharedResult:
    subject, title = share.subject, _labelled(share.group, share)
    if isinstance(subject, Championship):
        progress = standings_of(subject)
        rows = _rows(progress.table, subject.format.columns(progress.anyone_missed))
        context = {
            "championship": subject,
            "progress": progress,
            "terms": terms_in_words(subject, progress),
        }
        return SharedResult(title, _state(subject, progress), rows, context)
    if isinstance(subject, Season) and subject.league:
        league = league_of(subject)
        rows = [f"{row.rank}. {row.entry.player} {row.entry.points}" for row in league.table]
        nights = len(league.nights)
        # Translators: the rule says which nights count.
        heading = ngettext(
            "Points after %(count)s night (%(rule)s)",
            "Points after %(count)s nights (%(rule)s)",
            nights,
        )
        details = _headed(heading % {"count": figure(nights), "rule": league.what_counts}, rows)
        return SharedResult(title, f"{league.headline}.", details, {"league": league})
    summary = summary_of(share.group, subject)
    lines = _highlights(summary, share.group.loser_word)
    rows = _rows(summary.run.table, [long_run_score(summary.run.measure)])
    context = {"summary": summary, "loser_title": share.group.loser_word}
    return SharedResult(title, _lead(summary), [*rows, *lines], context)


def terms_in_words(championship: Championship, progress: Progress[Player]) -> str:
    format_ = championship.format
    if not championship.ended_at or progress.reached >= format_.target:
        return str(format_)
    target = format_.target
    if isinstance(format_, Heats):
        told = ngettext(
            "Finished early, at %(reached)s of %(count)s heat",
            "Finished early, at %(reached)s of %(count)s heats",
            target,
        )
    elif isinstance(format_, FirstToWins):
        told = ngettext(
            "Finished early, at %(reached)s of %(count)s win",
            "Finished early, at %(reached)s of %(count)s wins",
            target,
        )
    else:
        told = ngettext(
            "Finished early, at %(reached)s of %(count)s round",
            "Finished early, at %(reached)s of %(count)s rounds",
            target,
        )
    return told % {"reached": figure(progress.reached), "count": figure(target)}


def _state(championship: Championship, progress: Progress[Player]) -> str:
    if count := len(progress.champions):
        if Part.PLAYOFF in progress.parts:
            told = ngettext(
                "%(players)s is the champion, after a playoff.",
                "%(players)s share the title, after a playoff.",
                count,
            )
        elif progress.walkovers:
            told = ngettext(
                "%(players)s is the champion, by a walkover.",
                "%(players)s share the title, by a walkover.",
                count,
            )
        else:
            told = ngettext("%(players)s is the champion.", "%(players)s share the title.", count)
        return told % {"players": listed(progress.champions)}
    if progress.in_playoff:
        return _("%(players)s are in a playoff.") % {"players": listed(progress.contenders)}
    return f"{_labelled(championship.format, championship.format.to_go(progress.left))}."


def _lead(summary: Summary) -> str:
    if title := _title_of_the_evening(summary):
        champions = title["champions"]
        told = ngettext(
            "%(players)s won %(championship)s.", "%(players)s won %(championship)s.", len(champions)
        )
        return told % {"players": listed(champions), "championship": title["name"]}
    rounds, leaders = summary.run.rounds, summary.leaders
    if not leaders:
        told = ngettext("%(count)s round played.", "%(count)s rounds played.", rounds)
    elif len(leaders) == 1:
        told = npgettext(
            "one player",
            "%(players)s came top over %(count)s round.",
            "%(players)s came top over %(count)s rounds.",
            rounds,
        )
    else:
        told = npgettext(
            "several players",
            "%(players)s came top over %(count)s round.",
            "%(players)s came top over %(count)s rounds.",
            rounds,
        )
    return told % {"players": listed(leaders), "count": figure(rounds)}


def _title_of_the_evening(summary: Summary) -> Line | None:
    """It leads, for the evening's table is by another measure and may put someone else first."""
    return summary.titles[0] if summary.one_evening and len(summary.titles) == 1 else None


def _rows(table: Sequence[Ranked[Record[Player]]], columns: Sequence[Column]) -> list[str]:
    (score,) = (column for column in columns if column.weight == "score")
    rows = [
        f"{row.rank}. {row.entry.player} {score.figure(row.entry)}" for row in table if row.rank
    ]
    return _headed(score.heading, rows)


def _headed(heading: str, rows: list[str]) -> list[str]:
    more = len(rows) - MOST_ROWS
    if more > 1:
        rest = ngettext("and %(count)s more", "and %(count)s more", more) % {"count": figure(more)}
        rows = [*rows[:MOST_ROWS], f"…{rest}"]
    return [_labelled(heading, "").rstrip(), *rows] if rows else []


def _highlights(summary: Summary, loser_title: str) -> list[str]:
    titles = [] if _title_of_the_evening(summary) else summary.titles
    lines = [(each["name"], listed(each["champions"])) for each in titles]
    if len(lines) > MOST_TITLES:
        counts = (f"{each['player']} {each['titles']}" for each in summary.title_counts[:MOST_ROWS])
        lines = [(_("Titles"), ", ".join(counts))]
    for each in summary.most_improved:
        lines.append((_("Most improved"), each["rates"].told_of(each["player"].name)))
    for each in summary.worst_nights:
        lines.append((_("Worst night"), _("%(player)s lost %(losses)s of %(rounds)s") % each))
    if summary.last_loser:
        lines.append((loser_title, summary.last_loser.name))
    return [_labelled(*line) for line in lines]


def _labelled(label: object, value: object) -> str:
    return _("%(label)s: %(value)s") % {"label": label, "value": value}
