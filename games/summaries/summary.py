"""The summary of an evening, a year or a season."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from django.core.cache import cache

from games.common.reading import one_moment
from games.models import Championship, Group, Player, Round, Session
from games.scoring.championships.standings import LongRun, all_time, of_session
from games.standings import Record
from games.standings.highlights import most_improved, nemeses, records_of, worst_nights
from games.summaries.history import CACHE_SECONDS, losses_in
from games.summaries.improvement import FIRST_HALF, YEAR_BEFORE, Improvement
from games.summaries.models import Season

Period = Session | Season | int  # a number is a year
Line = dict[str, Any]  # named as in the API

LOOK_BACK = timedelta(days=365)
MOST_TITLES = 100  # the latest are listed, and all are counted
MOST_TIED = 3


@dataclass(frozen=True)
class Summary:
    name: str
    since: date | None
    until: date | None
    one_evening: bool
    evenings: int
    run: LongRun
    titles: list[Line]
    title_counts: list[Line]
    last_loser: Player | None
    improved_on: str  # YEAR_BEFORE or FIRST_HALF
    most_improved: list[Line]
    worst_nights: list[Line]
    nemeses: list[Line]

    @property
    def folds_guests(self) -> bool:
        return self.evenings > 1

    @property
    def notable_nights(self) -> list[Line]:
        """A worst night that three people share is nobody's."""
        return self.worst_nights if len(self.worst_nights) < MOST_TIED else []

    @property
    def by_nemesis(self) -> list[tuple[Player, list[Line]]]:
        """The best player is often everyone's nemesis, which is worth saying only once."""
        victims = defaultdict(list)
        for line in self.nemeses:
            victims[line["rival"]].append(line)
        return list(victims.items())

    @property
    def leaders(self) -> list[Player]:
        return [row.entry.player for row in self.run.table if row.rank == 1]


def summary_of(group: Group, period: Period) -> Summary:
    def read() -> Summary:
        with one_moment():
            return _summary(group, period)

    key = f"summary:{group.pk}:{group.revision}:{getattr(period, 'pk', period)}"
    summary: Summary = cache.get_or_set(key, read, CACHE_SECONDS)  # type: ignore[assignment]
    return summary


def _dates(period: Period) -> tuple[date | None, date | None]:
    if isinstance(period, int):
        return date(period, 1, 1), date(period, 12, 31)
    return (period.date,) * 2 if isinstance(period, Session) else (period.since, period.until)


def _summary(group: Group, period: Period) -> Summary:
    since, until = _dates(period)
    titles = group.championships.filter(finished=True)
    if isinstance(period, Session):
        rounds, run = period.rounds.all(), of_session(period)
        titles = titles.filter(decided_on=since, pk__in=rounds.values("championship"))
    else:
        sessions = group.sessions.filter(date__range=(since, until))
        rounds, run = Round.objects.filter(session__in=sessions), all_time(group, since, until)
        titles = titles.filter(decided_on__range=(since, until))
    losses = list(losses_in(rounds))
    players = group.players.in_bulk()

    def named(line: Any, *people: str) -> Line:
        return dict(line._asdict()) | {key: players[getattr(line, key)] for key in people}

    improved_on = YEAR_BEFORE
    before = all_time(group, since - LOOK_BACK, since - timedelta(days=1)) if since else None
    then, now = _by_pk(before), _by_pk(run)
    improved = most_improved(then, now)
    if improved is None:
        half, improved_on = len(losses) // 2, FIRST_HALF
        then, now = records_of(losses[:half]), records_of(losses[half:])
        improved = most_improved(then, now) or []
    rivals = {each.player: named(each, "player", "rival") for each in nemeses(losses)}
    won = _champions(titles.order_by("decided_on", "number"), players)
    return Summary(
        name=str(period),
        since=since,
        until=until,
        one_evening=isinstance(period, Session),
        evenings=rounds.filter(voided=False).values("session").distinct().count(),
        run=run,
        titles=won[-MOST_TITLES:],
        title_counts=_counted(won),
        last_loser=players[losses[-1].loser] if losses else None,
        improved_on=improved_on,
        most_improved=[
            named(each, "player") | {"rates": Improvement.of(each.player, then, now, improved_on)}
            for each in improved
        ],
        worst_nights=[
            named(night, "player")
            for night in worst_nights(losses)[-MOST_TIED:]
            if night.losses > 1
        ],
        nemeses=[rivals[pk] for row in run.table if (pk := row.entry.player.pk) in rivals],
    )


def _by_pk(run: LongRun | None) -> list[Record[int]]:
    return [replace(each, player=each.player.pk) for each in run.records] if run else []  # type: ignore[arg-type,misc]


def _champions(titles: Any, players: Mapping[int, Player]) -> list[Line]:
    holders = defaultdict(list)
    held = Championship.champions.through.objects.filter(championship__in=titles.values("pk"))
    for title, player in held.order_by("player_id").values_list("championship", "player"):
        holders[title].append(players[player])
    return [
        {"id": each.pk, "name": str(each), "date": each.decided_on, "champions": holders[each.pk]}
        for each in titles.defer("rules")
    ]


def _counted(titles: Sequence[Line]) -> list[Line]:
    counts: dict[Player, int] = defaultdict(int)
    for title in titles:
        for player in title["champions"]:
            counts[player] += 1
    ordered = sorted(counts, key=lambda player: -counts[player])
    return [{"player": player, "titles": counts[player]} for player in ordered]
