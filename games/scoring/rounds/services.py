"""Logging, editing, moving, voiding and restoring rounds."""

from datetime import date, datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.log import DatedSession, note
from games.common.writing import lock_group
from games.groups.players import seat_only
from games.models import Championship, Group, Player, Round, Session
from games.scoring import hooks
from games.scoring.championships.services import make_way_for_tonight, reload_championship, settle
from games.scoring.championships.standings import with_parts
from games.scoring.rounds import log_lines
from games.scoring.rounds.adding import add_round, find_repeat, new_round
from games.scoring.rounds.entering import Arrival, check_room
from games.scoring.rounds.reports import Report
from games.scoring.rounds.sessions import move_to_date, place_before_playoff
from games.scoring.rounds.storage import rewrite_round
from games.standings import Outcome, Part


def log_round(
    group: Group,
    report: Report,
    championship: Championship | None = None,
    *,
    uuid: UUID | None = None,
    played_at: datetime | None = None,
    on: date | None = None,
) -> tuple[Round, bool]:
    """Store a round from the API or the full form, once. Also returns whether it is new."""
    with lock_group(group):
        if stored := find_repeat(group, uuid):
            return stored, False
        if championship:
            reload_championship(championship)
        return log_new_round(group, report, championship, uuid, played_at, on), True


def log_new_round(
    group: Group,
    report: Report,
    championship: Championship | None,
    uuid: UUID | None,
    played_at: datetime | None,
    on: date | None,
) -> Round:
    """The rest of `log_round`, inside `lock_group`, with the championship as it is now."""
    round_ = new_round(group, uuid, played_at, on)
    if championship and on:
        place_before_playoff(round_, championship)
    outcome = report.outcome(group, played_at and round_.played_at)
    add_round(
        round_, outcome, championship, Arrival.TIMED if played_at and not on else Arrival.LIVE
    )
    if championship and on and on < group.today():
        make_way_for_tonight(championship)
    # Whoever played the latest round plays the next, unless it was only a playoff.
    if not (on or round_.part.is_playoff or (played_at and _others_followed(round_))):
        seat_only(group, [player.pk for player in outcome.players])
    return round_


def edit_round(
    round_: Round, report: Report | None, by: str = "", *, on: date | None = None
) -> None:
    """Correct who sat in a round, how it went, or its date."""
    with lock_group(round_.group):
        _reload(round_)
        correct_round(round_, report, round_.championship, by, on=on)


def correct_round(
    round_: Round,
    report: Report | None,
    championship: Championship | None,
    by: str = "",
    *,
    on: date | None = None,
) -> None:
    """As `edit_round`, and make it a round of that championship, or of none."""
    group = round_.group
    with lock_group(group):
        _reload(round_)
        before, session, former = round_.outcome, round_.session, round_.championship
        after = report.outcome(group) if report else before
        changes: list[log_lines.Edit] = []
        if _facts(before) != _facts(after):
            changes.append(log_lines.NewResult(*map(log_lines.NamedOutcome.of, (before, after))))
            if former and former == championship:
                former.terms.check(after, _part(round_).is_playoff)
                if round_.table and not round_.voided:
                    hooks.nights.seat_as_played(round_.table, after)
        if on and on != session.date:
            move_to_date(round_, on)
            changes.append(log_lines.NewDate(DatedSession.of(round_.session)))
        if championship != former:
            round_.playoff, round_.championship, round_.table = False, championship, None
            if championship and not round_.voided:
                reload_championship(championship)
                check_room(round_, championship, after)
            changes.append(log_lines.NewChampionship.of(former, championship))
        if not changes:
            return
        rewrite_round(round_, after)
        moved = (round_.session, championship) != (session, former)
        if championship and moved and not round_.voided:
            place_before_playoff(round_, championship)
            round_.save(update_fields=["session", "placed_at"])
        Session.objects.filter(pk=session.pk, rounds=None).delete()
        note(group, log_lines.RoundEdited(DatedSession.of(session), tuple(changes)), by, round_)
        for touched in {former, championship}:
            if touched:
                settle(touched)


def void_round(round_: Round, by: str = "") -> None:
    """Stop a round from counting. It stays in the history, and can be restored."""
    _set_voided(round_, True, by)


def restore_round(round_: Round, by: str = "") -> None:
    _set_voided(round_, False, by)


def _set_voided(round_: Round, voided: bool, by: str) -> None:
    with lock_group(round_.group):
        _reload(round_)
        if round_.voided == voided:
            return
        outcome, championship = round_.outcome, round_.championship
        if championship and not voided:
            check_room(round_, championship, outcome)
        round_.voided = voided
        rewrite_round(round_, outcome)
        kind = log_lines.RoundVoided if voided else log_lines.RoundRestored
        line = kind(DatedSession.of(round_.session), log_lines.NamedOutcome.of(outcome))
        note(round_.group, line, by, round_)
        if championship:
            settle(championship)


def _part(round_: Round) -> Part:
    return with_parts([round_])[0].part


def _others_followed(round_: Round) -> bool:
    return round_.group.sessions.filter(last_at__gt=round_.played_at).exists()


def _facts(outcome: Outcome[Player]) -> dict[Player, object]:
    """What a round says, whatever order its players were listed in."""
    return {player: (outcome.result(player), outcome.place(player)) for player in outcome.players}


def _reload(round_: Round) -> None:
    try:
        round_.refresh_from_db(from_queryset=Round.objects.select_related("championship"))
    except Round.DoesNotExist:
        raise ValidationError(_("This round was removed when its import was undone.")) from None
