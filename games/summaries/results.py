"""What a shared link shows, and the same in a few lines for a chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.common.wording import rounds_in_words
from games.models import Championship, Player
from games.scoring.championships.standings import standings_of
from games.standings import Part, Progress, Ranked, Record
from games.standings.columns import Column, long_run_score
from games.summaries.leagues.table import league_of
from games.summaries.models import Season, Share
from games.summaries.summary import Line, Summary, summary_of
from games.words import listed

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
    subject, title = share.subject, f"{share.group}: {share}"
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
        details = _headed(f"Points after {league.length} ({league.what_counts})", rows)
        return SharedResult(title, f"{league.headline}.", details, {"league": league})
    summary = summary_of(share.group, subject)
    lines = _highlights(summary, share.group.loser_title)
    rows = _rows(summary.run.table, [long_run_score(summary.run.measure)])
    context = {"summary": summary, "loser_title": share.group.loser_title}
    return SharedResult(title, _lead(summary), [*rows, *lines], context)


def terms_in_words(championship: Championship, progress: Progress[Player]) -> str:
    format_ = championship.format
    if championship.ended_at and progress.reached < format_.target:
        return f"Finished early, at {progress.reached:,} of {format_.units(format_.target)}"
    return str(format_)


def _state(championship: Championship, progress: Progress[Player]) -> str:
    if champions := progress.champions:
        crowned = "is the champion" if len(champions) == 1 else "share the title"
        played_off = ", after a playoff" if Part.PLAYOFF in progress.parts else ""
        if progress.walkovers and not played_off:
            played_off = ", by a walkover"
        return f"{listed(champions)} {crowned}{played_off}."
    if progress.in_playoff:
        return f"{listed(progress.contenders)} are in a playoff."
    return f"{championship.format}: {championship.format.to_go(progress.left)}."


def _lead(summary: Summary) -> str:
    if title := _title_of_the_evening(summary):
        return f"{listed(title['champions'])} won {title['name']}."
    rounds = rounds_in_words(summary.run.rounds)
    if not summary.leaders:
        return f"{rounds} played."
    return f"{listed(summary.leaders)} came top over {rounds}."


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
    shown = [*rows[:MOST_ROWS], f"…and {more} more"] if more > 1 else rows
    return [f"{heading}:", *shown] if rows else []


def _highlights(summary: Summary, loser_title: str) -> list[str]:
    titles = [] if _title_of_the_evening(summary) else summary.titles
    lines = [f"{each['name']}: {listed(each['champions'])}" for each in titles]
    if len(lines) > MOST_TITLES:
        counts = (f"{each['player']} {each['titles']}" for each in summary.title_counts[:MOST_ROWS])
        lines = [f"Titles: {', '.join(counts)}"]
    lines += (f"Most improved: {each['player']} {each['words']}" for each in summary.most_improved)
    lines += (
        f"Worst night: {each['player']} lost {each['losses']} of {each['rounds']}"
        for each in summary.worst_nights
    )
    return lines + ([f"{loser_title}: {summary.last_loser}"] if summary.last_loser else [])
