"""What every source of rounds shares. Call these inside `lock_group`.

A source (a tap, a room, the API, the full form) makes a `new_round`, does its own checks, and then
calls `add_round`.
"""

from datetime import date, datetime, timedelta
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.limits import EARLIEST_DATE
from games.models import Championship, Group, Player, Round
from games.scoring.championships.services import settle
from games.scoring.rounds.entering import Arrival, enter
from games.scoring.rounds.sessions import place_last, session_for_moment
from games.scoring.rounds.storage import store_round
from games.standings import Outcome, Part


def find_repeat(group: Group, uuid: UUID | None) -> Round | None:
    """The round already stored under this id, if any."""
    if not (uuid and Round.everything.filter(uuid=uuid).exists()):  # the usual case, and cheap
        return None
    stored = group.rounds.filter(uuid=uuid).first()
    if stored is None:
        raise ValidationError(
            {"id": _("This id is taken. Choose a new random one for each round.")}
        )
    return stored


def new_round(
    group: Group,
    uuid: UUID | None = None,
    played_at: datetime | None = None,
    on: date | None = None,
) -> Round:
    """An unsaved round in its session: played just now, at `played_at`, or some time `on` a day."""
    round_ = Round(uuid=uuid or uuid4(), group=group)
    if on:
        place_last(round_, on)
    else:
        round_.played_at = _not_ahead(played_at)
        round_.session = session_for_moment(group, round_.played_at)
    return round_


def add_round(
    round_: Round, outcome: Outcome[Player], championship: Championship | None, arrival: Arrival
) -> None:
    """Store a new round, bring its championship's title up to date, and give it its `part`.

    The championship must be as it is now, under the lock.
    """
    may_decide = championship and enter(round_, championship, outcome, arrival)
    store_round(round_, outcome)
    if championship and may_decide:
        round_.part = settle(championship).parts[round_.pk]
    else:
        round_.part = Part.IDLE_PLAYOFF if round_.playoff else Part.ORDINARY


def _not_ahead(moment: datetime | None) -> datetime:
    now = timezone.now()
    if moment is None:
        return now
    if moment.year < EARLIEST_DATE.year or moment > now + timedelta(days=1):
        raise ValidationError(
            _("Give a time between %(year)s and now.") % {"year": EARLIEST_DATE.year}
        )
    return min(moment, now)  # another device's clock may run a little fast
