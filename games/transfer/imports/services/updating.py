"""Updating rounds to match a file, and taking such updates back."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.common.writing import refusing
from games.groups.players import known_players
from games.models import Championship, Group, Round
from games.scoring.championships.titles import TitlesWouldChange, check_titles
from games.scoring.rounds.reports import Report
from games.scoring.rounds.services import edit_round
from games.standings import Outcome
from games.transfer.imports import limits
from games.transfer.imports.corrections import Correction
from games.transfer.imports.models import Import
from games.transfer.sheets.export_format import Link, Version
from games.transfer.sheets.reading import SheetRound
from games.words import figure


def make_updates(group: Group, updates: Sequence[Correction], by: str = "") -> None:
    """Call it inside `lock_group`."""
    rounds = group.rounds.in_bulk([each.stored.pk for each in updates])
    for row, stored, (day, outcome) in updates:
        try:
            edit_round(rounds[stored.pk], _report(outcome), by, on=day)
        except ValidationError as error:
            why = " ".join(error.messages)
            raise ValidationError(
                _("Round %(number)s cannot be updated. %(why)s")
                % {"number": figure(row + 1), "why": why}
            ) from None


def title_changes(group: Group, updates: Sequence[Correction]) -> TitlesWouldChange | None:
    """Found by making the updates and rolling them back. Raises if they cannot be made."""
    if len(updates) > limits.MAX_UPDATES:
        raise ValidationError(
            _(
                "One import updates at most %(limit)s rounds. To change more, undo the earlier "
                "import first."
            )
            % {"limit": figure(limits.MAX_UPDATES)}
        )
    if not (contested := [each for each in updates if each.stored.championship]):
        return None
    group = Group.objects.get(pk=group.pk)  # the caller's must not keep a revision that never was
    try:
        with transaction.atomic():
            with check_titles(group, None, playoffs=championships_of(contested)):
                make_updates(group, contested)
            transaction.set_rollback(True)
    except TitlesWouldChange as question:
        return question
    return None


def championships_of(updates: Sequence[Correction]) -> list[Championship]:
    return list(Championship.objects.filter(pk__in=[each.stored.championship for each in updates]))


def link_for(update: Correction) -> Link:
    """What undoing needs. Call it just before the update is made."""
    before, after = update.stored.round, update.after
    moved = before.day != after.day
    was, now = _version(before, moved), _version(after, moved)
    return Link(row=update.row, round=update.stored.uuid, before=was, after=now)


def undo_updates(record: Import, by: str = "") -> int:
    """Put back what it updated, and return how many rounds that is. Call it inside `lock_group`.

    A round that was edited by hand since stays as it is. So does one that a later import updated
    again, but undoing that import will then go all the way back.
    """
    group, undone = record.group, 0
    links = record.read_links()
    updates = {
        link.round: (link.before, link.after) for link in links if link.before and link.after
    }
    for later in group.imports.filter(at__gt=record.at, updated__gt=0).order_by("at"):
        links = later.read_links()
        for link in links:
            if link.before and link.after and link.round in updates:
                link.before, link.after = _joined(
                    group, *updates.pop(link.round), link.before, link.after
                )
                later.newcomers = sorted({*later.newcomers, *record.newcomers})
        later.links = msgspec.to_builtins(links)
        later.save(update_fields=["links", "newcomers"])
    for round_ in group.rounds.filter(uuid__in=updates):
        # It may no longer be possible: two of its former players may have been merged, say.
        with suppress(ValidationError), transaction.atomic(), refusing():
            undone += _put_back(round_, *updates[round_.uuid], by)
    if undone:
        unused = group.players.filter(seats=None, places=None, present_at=None)
        unused.filter(uuid__in=record.newcomers).delete()
    return undone


def _joined(
    group: Group, first: Version, second: Version, third: Version, last: Version
) -> tuple[Version, Version]:
    """Two updates as one, unless the round was edited between them."""
    if _seats(group, second) != _seats(group, third):
        return third, last
    return replace(first, day=first.day or third.day), replace(last, day=last.day or second.day)


def _put_back(round_: Round, before: Version, after: Version, by: str) -> bool:
    """The result and the date each go back only if nobody has changed them since."""
    group, report = round_.group, None
    now = {(seat.player.name, seat.result, seat.place) for seat in round_.seats.all()}
    if now == _seats(group, after) != _seats(group, before):
        report = _report(before.outcome.renamed(_names_now(group, before).__getitem__))
    day = before.day if after.day == round_.session.date else None
    edit_round(round_, report, by, on=day)
    return bool(report or day)


def _version(round_: SheetRound, with_date: bool) -> Version:
    day, outcome = round_
    return Version(
        at=timezone.now(),
        day=day if with_date else None,
        players=outcome.players,
        loser=outcome.loser,
        winners=outcome.winners,
        places=outcome.places or (),
    )


def _names_now(group: Group, version: Version) -> dict[str, str]:
    """Its players may have been renamed or merged since."""
    known = known_players(group, version.players, version.at)
    return {name: known[name].name if name in known else name for name in version.players}


def _seats(group: Group, version: Version) -> set[tuple[str, str, int | None]]:
    outcome, names = version.outcome, _names_now(group, version)
    return {(now, outcome.result(was).value, outcome.place(was)) for was, now in names.items()}


def _report(outcome: Outcome[str]) -> Report:
    if outcome.places:
        return Report(order=outcome.players, places=list(outcome.places))
    return Report(outcome.players, outcome.loser, draw=outcome.draw, winners=outcome.winners)
