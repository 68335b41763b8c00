"""Which session a round belongs to, and where in it. Call these inside `lock_group`."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile

from django.core.exceptions import ValidationError
from django.db.models import Max, Min, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.limits import EARLIEST_DATE
from games.models import Championship, Group, Round, Session
from games.scoring.championships.standings import reckon
from games.scoring.rounds.queries import session_at
from games.standings import Part

TICK = timedelta(microseconds=1)


def session_for_moment(group: Group, moment: datetime) -> Session:
    """The session under way at this moment, stretched to hold it, or else a new one."""
    session = session_at(group, moment)
    if session is None:
        day = moment.astimezone(group.zone).date()
        return group.sessions.create(date=day, first_at=moment, last_at=moment)
    session.first_at = min(session.first_at or moment, moment)
    session.last_at = max(session.last_at or moment, moment)
    session.save(update_fields=["first_at", "last_at"])
    return session


def place_last(round_: Round, day: date) -> None:
    """Put a round whose time is unknown after those that its evening has so far."""
    session = round_.session = _sessions_on(round_.group, day)[0]
    placed = session.rounds.aggregate(last=Max("placed_at"))["last"]
    last = max(filter(None, [session.last_at, placed]), default=None)
    round_.placed_at = last and last + TICK


def move_to_date(round_: Round, day: date) -> None:
    """It keeps its moment for the order of play, so moving it back returns it to its place."""
    moment = round_.placed_at = round_.played_at or round_.placed_at
    round_.played_at = None
    sessions = _sessions_on(round_.group, day)
    begun = (each for each in sessions if moment and each.first_at and each.first_at <= moment)
    round_.session = next(begun, sessions[-1])


def place_before_playoff(round_: Round, championship: Championship) -> None:
    """If a correction has left its evening's playoff waiting for a round, this is that round.

    Only for one whose time is unknown and that would otherwise come last. A championship that was
    merely lengthened goes on after its playoff. The round is not saved.
    """
    evening = round_.group.rounds.filter(session__date=round_.session.date)
    playoffs = evening.filter(championship=championship, playoff=True, voided=False)
    if round_.played_at or championship.table_size or not playoffs.exists():
        return
    gone = Q(championship=championship, voided=True)
    moved_out = Q(changes__isnull=False) & ~Q(championship=championship)
    if championship.finished or not evening.filter(gone | moved_out).exists():
        return
    reckoning = reckon(championship)
    facts = reckoning.facts[::-1]
    if round_.pk and facts.pop(0).pk != round_.pk:
        return
    idle = takewhile(lambda fact: reckoning.parts[fact.pk] is Part.IDLE_PLAYOFF, facts)
    if waiting := [fact for fact in idle if fact.date == round_.session.date]:
        _place_before(round_, evening.get(pk=waiting[-1].pk))


def _place_before(round_: Round, later: Round) -> None:
    session = round_.session = later.session
    if moment := later.played_at or later.placed_at:
        round_.placed_at = moment - TICK
        return
    # Rounds with no moment lead, in the order of logging. So those that must follow get one.
    assert session.date
    first = session.rounds.aggregate(first=Min(Coalesce("played_at", "placed_at")))["first"]
    moment = (first or datetime.combine(session.date, time(12), UTC)) - TICK
    session.rounds.filter(pk__gte=later.pk, played_at=None, placed_at=None).update(placed_at=moment)
    round_.placed_at = None


def _sessions_on(group: Group, day: date) -> list[Session]:
    """Latest first. A date that has none gets one."""
    if day < EARLIEST_DATE:
        raise ValidationError(
            _("Give a date between %(year)s and today.") % {"year": EARLIEST_DATE.year}
        )
    if day > group.today():
        raise ValidationError(
            _(
                "That date is still to come in the group’s time zone (%(zone)s). "
                "Give a date up to today."
            )
            % {"zone": group.time_zone}
        )
    return list(group.sessions.filter(date=day)) or [group.sessions.create(date=day)]
