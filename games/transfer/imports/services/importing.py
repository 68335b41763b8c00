"""Carrying an import out, all or nothing, and undoing one.

Call these outside any transaction: they write in short ones of their own.
"""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext, gettext_noop

from games.common.log import note
from games.common.staging import erase, erased_on_failure, start_staging
from games.groups.guest_storage import check_room_for_import
from games.groups.services import create_group
from games.models import Group, Staging
from games.scoring.championships.titles import TitlesWouldChange
from games.scoring.rounds.bulk import withdrawing
from games.scoring.rounds.storage import check_room_for
from games.standings.results import as_json
from games.transfer.exports.restoring import Restoration
from games.transfer.imports.log_lines import ImportUndone, Undone
from games.transfer.imports.models import Import, Upload
from games.transfer.imports.services.adding import Addition
from games.transfer.imports.services.planning import Plan, make_plan
from games.transfer.imports.services.updating import undo_updates
from games.transfer.publishing import OnProgress, fill, publishing
from games.transfer.sheets.reading import Reading
from games.transfer.sheets.report import report

ATTEMPTS = 3
GONE = gettext_noop(
    "That preview has closed. Its file was imported, discarded, or left for over a day."
)


class NotReady(Exception):
    """Nothing was imported: a question is open, the file is refused, or the plan has changed."""

    def __init__(self, plan: Plan) -> None:
        reading = plan.reading
        super().__init__(reading.refusal or [each.text for each in reading.questions])
        self.plan = plan


class _Overtaken(Exception):
    """The group changed under an import, in a way that its plan depended on."""


@dataclass(frozen=True)
class Done:
    group: Group
    plan: Plan
    record: Import | None  # none for a restored group, or when nothing was new

    def report(self, with_keys: bool = False) -> dict[str, Any]:
        ids = {"id": self.record and str(self.record.pk), "group": str(self.group.pk)}
        keys = {"keys": {key.role: key.secret for key in self.group.keys.all()}}
        return plan_report(self.plan) | ids | (keys if with_keys else {})


def import_into(
    group: Group,
    reading: Reading,
    source: str,
    by: str = "",
    seal: str | None = None,
    *,
    upload: UUID | None = None,
    on_progress: OnProgress = None,
    by_guest: bool = False,
) -> Done:
    """With the `seal` of a previewed plan, that very plan is carried out or nothing is.

    Its `upload` is used up along with it. `by_guest` says that a visitor with no account sent it.
    """
    warnings = list(reading.warnings)
    for _ in range(ATTEMPTS):
        reading.warnings = list(warnings)
        if not Group.objects.filter(pk=group.pk).exists():
            raise ValidationError(gettext("This group has been deleted."))
        group.refresh_from_db()
        earlier, plan = _imports(group), _agreed(group, reading, source, seal)
        if not plan.changes_anything:
            _use_up(upload)
            return Done(group, plan, None)
        try:
            staging = start_staging(group, upload=upload, total=_size(plan))
            return _carry_out(group, staging, plan, (source, by), earlier, on_progress, by_guest)
        except (_Overtaken, IntegrityError, TitlesWouldChange) as error:  # after a merge, say
            cause = error
    raise ValidationError(
        gettext("The group kept changing, so nothing was imported. Try again.")
    ) from cause


def import_as_new_group(
    reading: Reading,
    source: str,
    *,
    name: str = "",
    time_zone: str = "UTC",
    by: str = "",
    seal: str | None = None,
    upload: UUID | None = None,
    on_progress: OnProgress = None,
    by_guest: bool = False,
) -> Done:
    plan = _agreed(None, reading, source, seal)
    name = reading.export.group.name if reading.export else name
    with transaction.atomic():
        group = create_group(name, [match.name for match in plan.matches], time_zone, exact=True)
        group.players.all().delete()  # they only gave it a name: the import brings them in
        group.hidden = True
        group.save(update_fields=["hidden"])
        staging = start_staging(group, upload=upload, total=_size(plan))
    return _carry_out(group, staging, plan, (source, by), set(), on_progress, by_guest)


def undo_import(
    record: Import,
    by: str = "",
    *,
    check: AbstractContextManager[None] | None = None,
) -> Undone:
    """Remove its rounds, and the players and championships that came with them and have no others.

    They are gone from view at once. Its updates are taken back inside `check`, which is for
    `check_titles`.
    """
    group = record.group
    with withdrawing(group, record.pk, record.newcomers, record.at) as staging:
        stored = Import.objects.filter(pk=record.pk).defer("memory")
        if not (current := stored.first()):  # undoing an earlier import may have added to its links
            raise ValidationError(gettext("This import has already been undone."))
        stored.delete()
        with check or nullcontext():
            put_back = undo_updates(current, by) if current.updated else 0
        undone = Undone(staging.total, put_back, current.updated - put_back)
        note(group, ImportUndone(record.source, *undone), by)
    erase(staging)
    return undone


def plan_report(plan: Plan) -> dict[str, Any]:
    return (
        report(plan.reading)
        | as_json(plan.standings, len(plan.rounds))
        | {
            "added": plan.added,
            "updated": plan.updated,
            "repeated": plan.repeated,
            "restores": plan.restores,
            "players": [match._asdict() for match in plan.matches],
        }
    )


def _agreed(group: Group | None, reading: Reading, source: str, seal: str | None) -> Plan:
    plan = make_plan(group, reading, source)
    if not reading.ready or seal not in (None, plan.seal):
        raise NotReady(plan)
    return plan


def _size(plan: Plan) -> int:
    return len(plan.reading.export.rounds) if plan.restores and plan.reading.export else plan.added


def _carry_out(
    group: Group,
    staging: Staging,
    plan: Plan,
    origin: tuple[str, str],
    earlier: set[UUID],
    on_progress: OnProgress,
    by_guest: bool,
) -> Done:
    with erased_on_failure(staging):
        check_room_for(group, staging.total)
        if by_guest:
            check_room_for_import(staging)
        load: Addition | Restoration
        if plan.restores and plan.reading.export:
            load = Restoration(group, staging, plan.reading.export)
        else:
            load = Addition(group, staging, plan, *origin)
        fill(staging, load.write(), on_progress)

        def check() -> None:
            # Of two equal imports at once, only the first gets past this.
            if staging.store != group and not (_imports(group) == earlier and load.still_fits()):
                raise _Overtaken

        with publishing(staging, group, check):
            _use_up(staging.upload)
            return Done(group, plan, load.finish())


def _imports(group: Group) -> set[UUID]:
    return set(group.imports.values_list("pk", flat=True))


def _use_up(upload: UUID | None) -> None:
    if upload and not Upload.objects.filter(pk=upload).only("pk").delete()[0]:
        raise ValidationError(gettext(GONE))
