"""Whether a round may join a championship. Call these inside `lock_group`.

Someone who is there to be told is refused when the round would not count. A round that waited is
always kept, and its place in the order of play decides what it means.
"""

from enum import Enum, auto

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.limits import JUST_NOW
from games.models import Championship, Player, Round
from games.scoring import hooks
from games.scoring.championships.services import check_length
from games.scoring.championships.standings import progress_of
from games.scoring.rounds.queries import latest_first
from games.standings import Outcome, Progress
from games.words import figure, listed


class Arrival(Enum):
    LIVE = auto()  # with no time of its own: it has just ended, or is entered under a date
    TIMED = auto()  # with the time that a program gave
    QUEUED = auto()  # from a scoring page or a room, which has already shown it as done


def enter(
    round_: Round, championship: Championship, outcome: Outcome[Player], arrival: Arrival
) -> bool:
    """Give a new round to the championship. Returns whether that might move the title."""
    played = _size(round_, championship)
    if championship.table_size:
        raise ValidationError(
            gettext_lazy(
                "%(championship)s is played at several tables, so a round must say which "
                "`table` it is from. Use that table’s own link, or the organiser’s page."
            ),
            params={"championship": championship},
        )
    # Most rounds come too early to matter, and need not read the others while holding the lock.
    state = progress_of(championship) if championship.may_end_within(played) else None
    if (
        state
        and not state.left
        and arrival is not Arrival.QUEUED
        and _is_last(round_, championship)
    ):
        if state.finished and not _waited(round_):
            raise ValidationError(
                gettext_lazy("%(championship)s is already over, so it takes no more rounds."),
                params={"championship": championship},
            )
        round_.playoff = _plays_off(state, outcome)
        if arrival is Arrival.LIVE and state.in_playoff and not round_.playoff:
            tied = lazy(listed, str)(list(Player.objects.filter(pk__in=state.contenders)))
            raise ValidationError(
                gettext_lazy("The agreed rounds are over. Only %(names)s can play in the playoff."),
                params={"names": tied},
            )
    in_playoff = bool(state and state.in_playoff and outcome.loser is not None)
    championship.terms.check(outcome, round_.playoff or in_playoff)
    round_.championship = championship
    return championship.may_end_within(played + 1)


def check_room(round_: Round, championship: Championship, outcome: Outcome[Player]) -> None:
    """For a round that is restored or moved there: it must not push another out unasked."""
    _size(round_, championship)
    if championship.table_size:
        hooks.nights.return_to_table(round_, championship, outcome)
        return
    state, format_ = progress_of(championship), championship.format
    plays_off = _plays_off(state, outcome)
    if not (round_.playoff or plays_off or format_.has_room(state.rounds)):
        words = ngettext(
            "%(championship)s already has its %(count)s round. Void or move one of those first.",
            "%(championship)s already has its %(count)s rounds. Void or move one of those first.",
            format_.target,
        )
        raise ValidationError(
            words % {"championship": championship, "count": figure(format_.target)}
        )
    moment, end = round_.played_at or round_.placed_at, championship.ended_at
    if moment and end and moment > end and not (round_.playoff or plays_off):
        raise ValidationError(
            _("%(championship)s was finished before that round was played. Reopen it first.")
            % {"championship": championship}
        )
    championship.terms.check(outcome, round_.playoff or plays_off)


def _size(round_: Round, championship: Championship) -> int:
    """How many rounds it has at most, if it can take this one at all."""
    if championship.group_id != round_.group_id:
        raise ValidationError(_("That championship belongs to another group."))
    played = Round.everything.filter(championship=championship, voided=False).count()
    check_length(played + 1)
    return played


def _is_last(round_: Round, championship: Championship) -> bool:
    """Whether it is reported as the championship's next round, and not as one from before."""
    if round_.played_at and championship.ended_at and round_.played_at <= championship.ended_at:
        return False
    last = latest_first(championship.rounds.filter(voided=False).select_related("session"))[0]
    if round_.played_at and last.played_at:
        return last.played_at <= round_.played_at
    if round_.played_at and not _waited(round_):
        return True
    return last.session.date is None or last.session.date <= round_.session.date  # type: ignore[operator]


def _waited(round_: Round) -> bool:
    return round_.played_at is not None and round_.played_at < timezone.now() - JUST_NOW


def _plays_off(state: Progress[int], outcome: Outcome[Player]) -> bool:
    return state.in_playoff and {player.pk for player in outcome.players} == set(state.contenders)
