"""Everything that the scoring page shows."""

from dataclasses import dataclass

from django.utils import timezone

from games.models import Championship, Group, Player, Round
from games.queries.rounds import session_at, with_seats
from games.queries.standings import LongRun, of_session, standings_of
from games.rule_sets import suggested_rule, usual_rules
from games.standings import Progress, Record, Rule

RECENT_ROUNDS = 8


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
    recent: list[Round]  # newest first

    @property
    def open(self) -> bool:
        return sum(button.playing for button in self.buttons) > 1


def board_of(group: Group) -> Board:
    championship, progress, tonight = group.current, None, None
    rounds = Round.objects.none()
    records: list[Record[Player]] = []
    if championship:
        progress, rounds = standings_of(championship), championship.rounds.all()
        records = [row.entry for row in progress.table]
        counts_wins = championship.counts_wins and not progress.in_playoff
    else:
        if session := session_at(group, timezone.now()):
            tonight, rounds = of_session(session), session.rounds.filter(championship=None)
            records = tonight.records
        counts_wins = suggested_rule(usual_rules(group)) is Rule.FIRST_TO_WINS

    counts = {record.player: record.wins if counts_wins else record.losses for record in records}
    only = progress.contenders if progress and progress.in_playoff else None
    over = bool(progress and progress.finished)
    # When a playoff starts or the title is won, names are switched off but stay where they were.
    buttons = [
        NameButton(
            player,
            counts.get(player, 0),
            shown=player.seated or player in (only or ()),
            playing=not over and (player in only if only else player.seated),
        )
        for player in group.players.all()
        if not player.archived or player in (only or ())
    ]
    recent = with_seats(rounds.filter(voided=False).order_by("-pk"))[:RECENT_ROUNDS]
    return Board(championship, progress, tonight, counts_wins, buttons, list(recent))
