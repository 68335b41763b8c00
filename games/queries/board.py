"""Everything that the scoring page shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db import connection
from django.utils import timezone

from games.models import Championship, Group, Player, Round, Session
from games.queries.rounds import outcomes, session_at
from games.queries.standings import LongRun, named, of_session, progress_of
from games.rule_sets import suggested_rule, usual_rules
from games.standings import Outcome, Progress, Rule

RECENT_ROUNDS = 5


@dataclass(frozen=True)
class NameButton:
    player: Player
    count: int  # losses so far, or wins
    shown: bool
    playing: bool  # in the next round


@dataclass(frozen=True)
class Board:
    championship: Championship | None
    progress: Progress[Player] | None
    tonight: LongRun | None  # for casual rounds
    counts_wins: bool  # whether a tap names the winner
    buttons: list[NameButton]
    recent: list[tuple[Round, Outcome[Player]]]  # newest first

    @cached_property
    def open(self) -> bool:
        return sum(button.playing for button in self.buttons) > 1


def revision_of(group_id: UUID) -> int | None:
    """In plain SQL: every open page asks this all the time, and the ORM would double its cost."""
    with connection.cursor() as cursor:
        key = Group._meta.pk.get_db_prep_value(group_id, connection)
        cursor.execute(f"SELECT revision FROM {Group._meta.db_table} WHERE id = %s", [key])
        row = cursor.fetchone()
    return int(row[0]) if row else None


def board_of(group: Group) -> Board:
    championship = group.current
    state = progress_of(championship) if championship else None
    session = None if championship else session_at(group, timezone.now())
    tonight = of_session(session) if session else None
    recent = _latest(championship, session)
    players = group.players.in_bulk()  # read last, so that it holds a guest who has just joined

    progress = named(state, players) if state else None
    if championship and progress:
        records = [row.entry for row in progress.table]
        counts_wins = championship.counts_wins and not progress.in_playoff
    else:
        records = tonight.records if tonight else []
        counts_wins = suggested_rule(usual_rules(group)) is Rule.FIRST_TO_WINS
    counts = {record.player: record.wins if counts_wins else record.losses for record in records}
    return Board(
        championship,
        progress,
        tonight,
        counts_wins,
        _buttons(players.values(), counts, progress),
        [(round_, outcome.renamed(players.__getitem__)) for round_, outcome in recent],
    )


def _latest(
    championship: Championship | None, session: Session | None
) -> list[tuple[Round, Outcome[int]]]:
    if session:
        # By time, which the session's index gives: by id the database may read every casual round.
        own = session.rounds.filter(championship=None, played_at__isnull=False)
        own = own.order_by("-played_at", "-pk")
    elif championship:
        own = championship.rounds.order_by("-pk")
    else:
        return []
    rounds = list(own.filter(voided=False)[:RECENT_ROUNDS])
    found = dict(outcomes([round_.pk for round_ in rounds]))
    return [(round_, found[round_.pk]) for round_ in rounds if round_.pk in found]


def _buttons(
    players: Iterable[Player], counts: dict[Player, int], progress: Progress[Player] | None
) -> list[NameButton]:
    """In a playoff, or once the title is won, names are switched off but stay where they were."""
    tied = progress.contenders if progress and progress.in_playoff else []
    over = bool(progress and progress.finished)
    return [
        NameButton(
            player,
            counts.get(player, 0),
            shown=player.seated or player in tied,
            playing=not over and (player in tied if tied else player.seated),
        )
        for player in players
        if not player.archived or player in tied
    ]
