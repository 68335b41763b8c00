"""Logging, editing, voiding and restoring rounds."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.utils import timezone

from games.limits import EARLIEST_DATE, LOOKALIKE_WINDOW, MAX_CHAMPIONSHIP_ROUNDS
from games.models import Championship, Group, Player, Round, Session
from games.queries.rounds import with_seats
from games.queries.standings import progress_of
from games.services.championships import reload_championship, settle
from games.services.players import players_named, seat_only
from games.services.sessions import session_for_date, session_for_moment
from games.services.storage import rewrite_round, store_rounds
from games.services.writing import changing, note
from games.standings import Outcome, Progress
from games.wording import headline, in_full, listed


@dataclass(frozen=True)
class Report:
    """How someone says a round went. Players are names; one that is new joins the group."""

    players: list[str] = field(default_factory=list)
    loser: str | None = None
    winner: str | None = None
    order: list[str] = field(default_factory=list)
    draw: bool = False


class LooksAlike(Exception):
    """Another phone has just logged what may be the same round."""

    def __init__(self, other: Round) -> None:
        super().__init__(f"Another phone has just logged this: {headline(other.outcome)}.")


def log_round(
    group: Group,
    report: Report,
    championship: Championship | None = None,
    *,
    uuid: UUID | None = None,
    played_at: datetime | None = None,
    on: date | None = None,
    device: str = "",
    ask: bool = False,
) -> tuple[Round, bool]:
    """Store a round exactly once. Returns it, and whether this call was the one that stored it.

    It was played just now, or at `played_at`, or at some time `on` a date. With `ask`, raise
    LooksAlike rather than store what another device seems to have logged already.
    """
    with changing(group):
        if uuid and (stored := find_repeat(group, uuid)):
            return stored, False
        outcome = _outcome(group, report)
        round_ = Round(uuid=uuid or uuid4(), group=group, device=device)
        if on:
            round_.session = session_for_date(group, on)
        else:
            round_.played_at = _not_ahead(played_at)
            round_.session = session_for_moment(group, round_.played_at)
            if ask:
                _check_for_lookalike(round_, round_.played_at, outcome)
        by_pk = _by_pk(outcome)
        may_decide = championship and _enter(round_, championship, outcome)
        store_rounds(group, [(round_, by_pk)])
        if championship and may_decide:
            settle(championship)
        if _sets_the_table(round_):
            seat_only(group, by_pk.players)
        return round_, True


def find_repeat(group: Group, uuid: UUID) -> Round | None:
    """The round already stored under this id, if any."""
    stored = Round.objects.filter(uuid=uuid).first()
    if stored and stored.group_id != group.pk:
        raise ValidationError({"id": "This id is taken. Choose a new random one for each round."})
    return stored


def edit_round(
    round_: Round, report: Report | None, by: str = "", *, on: date | None = None
) -> None:
    """Correct who sat in a round, how it went, or its date."""
    group = round_.group
    with changing(group):
        _reload(round_)
        before, session = round_.outcome, round_.session
        after = _outcome(group, report) if report else before
        changes = []
        if _facts(before) != _facts(after):
            changes.append(f"was {in_full(before)}; now {in_full(after)}")
            if round_.championship:
                round_.championship.terms.check(after, round_.playoff)
        if on and on != session.date:
            round_.session, round_.played_at = session_for_date(group, on), None
            changes.append(f"moved to {round_.session}")
        if not changes:
            return
        rewrite_round(round_, _by_pk(after))
        Session.objects.filter(pk=session.pk, rounds=None).delete()
        note(group, f"Edited a round ({session}): {'; '.join(changes)}.", by, round_)
        if round_.championship:
            settle(round_.championship)


def void_round(round_: Round, by: str = "") -> None:
    """Stop a round from counting. It stays in the history, and can be restored."""
    _set_voided(round_, True, by)


def restore_round(round_: Round, by: str = "") -> None:
    _set_voided(round_, False, by)


def _set_voided(round_: Round, voided: bool, by: str) -> None:
    with changing(round_.group):
        _reload(round_)
        if round_.voided == voided:
            return
        outcome, championship = round_.outcome, round_.championship
        if championship and not voided:
            _check_room_to_restore(round_, championship)
        round_.voided = voided
        rewrite_round(round_, _by_pk(outcome))
        verb = "Voided" if voided else "Restored"
        note(round_.group, f"{verb} a round ({round_.session}): {in_full(outcome)}.", by, round_)
        if championship:
            settle(championship)


def _check_room_to_restore(round_: Round, championship: Championship) -> None:
    """A race to a number of wins has no set length, so it always has room."""
    if round_.playoff or championship.counts_wins:
        return
    if championship.rounds.filter(voided=False, playoff=False).count() >= championship.target:
        raise ValidationError(
            f"{championship} already has its {championship.target} rounds. "
            "Void another before restoring this one."
        )


def _enter(round_: Round, championship: Championship, outcome: Outcome[Player]) -> bool:
    """Make the round the championship's next, or refuse. Returns whether it might be the last."""
    if championship.group_id != round_.group_id:
        raise ValidationError("That championship belongs to another group.")
    reload_championship(championship)
    if championship.finished:
        raise ValidationError(f"{championship} is already over, so it takes no more rounds.")
    played = championship.rounds.filter(voided=False).count()
    if played >= MAX_CHAMPIONSHIP_ROUNDS:
        raise ValidationError(f"A championship holds at most {MAX_CHAMPIONSHIP_ROUNDS:,} rounds.")
    # Most rounds come too early to matter, and need not read the others while holding the lock.
    if championship.terms.reachable_in(played) and (state := progress_of(championship)).in_playoff:
        _check_playoff_table(state, outcome)
        round_.playoff = True
    championship.terms.check(outcome, round_.playoff)
    round_.championship = championship
    return championship.terms.reachable_in(played + 1)


def _check_playoff_table(state: Progress[int], outcome: Outcome[Player]) -> None:
    if {player.pk for player in outcome.players} != set(state.contenders):
        tied = listed(Player.objects.filter(pk__in=state.contenders))
        raise ValidationError(f"The agreed rounds are over. The playoff is between {tied} alone.")


def _check_for_lookalike(round_: Round, moment: datetime, outcome: Outcome[Player]) -> None:
    window = (moment - LOOKALIKE_WINDOW, moment + LOOKALIKE_WINDOW)
    near = round_.session.rounds.filter(played_at__range=window, voided=False)
    for other in with_seats(near.exclude(device=round_.device)):
        if other.outcome.resembles(outcome):
            raise LooksAlike(other)


def _sets_the_table(round_: Round) -> bool:
    """Whoever played the latest round plays the next, unless it was only a playoff.

    A page's taps are left out: that page moves people itself, and a tap that waited for a signal
    must not unseat someone who has joined since.
    """
    if round_.device or round_.playoff or round_.played_at is None:
        return False
    return not round_.group.sessions.filter(last_at__gt=round_.played_at).exists()


def _outcome(group: Group, report: Report) -> Outcome[Player]:
    table = report.players or report.order
    named = [name for name in (report.loser, report.winner) if name is not None]
    players = players_named(group, [*table, *report.order, *named])
    return Outcome.reported(
        [players[name] for name in table],
        None if report.loser is None else players[report.loser],
        None if report.winner is None else players[report.winner],
        [players[name] for name in report.order],
        report.draw,
    )


def _not_ahead(moment: datetime | None) -> datetime:
    now = timezone.now()
    if moment is None:
        return now
    if moment.year < EARLIEST_DATE.year or moment > now + timedelta(days=1):
        raise ValidationError(f"Give a time between {EARLIEST_DATE.year} and now.")
    return min(moment, now)  # another device's clock may run a little fast


def _by_pk(outcome: Outcome[Player]) -> Outcome[int]:
    return outcome.renamed(lambda player: player.pk)


def _facts(outcome: Outcome[Player]) -> dict[Player, object]:
    """What a round says, whatever order its players were listed in."""
    return {player: (outcome.result(player), outcome.place(player)) for player in outcome.players}


def _reload(round_: Round) -> None:
    try:
        round_.refresh_from_db()
    except Round.DoesNotExist:
        raise ValidationError("This round was removed when its import was undone.") from None
