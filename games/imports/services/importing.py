"""Carrying an import out, all or nothing, and undoing one."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize

from games.imports.models import Import
from games.imports.services.planning import Plan, make_plan
from games.imports.services.restoring import restore
from games.models import Group
from games.names import name_key
from games.services.bulk import add_rounds, remove_batch
from games.services.groups import create_group
from games.services.players import seat_only
from games.services.writing import changing, note
from games.sheets.reading import Reading
from games.sheets.report import report, standings
from games.standings.results import as_json


class NotReady(Exception):
    """Nothing was imported: a question is open, the file is refused, or the plan has changed."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan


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
    group: Group, reading: Reading, source: str, by: str = "", seal: str | None = None
) -> Done:
    """With the `seal` of a previewed plan, that very plan is carried out or nothing is."""
    with changing(group):  # planning inside the lock keeps two equal imports from both adding
        plan = make_plan(group, reading)
        if not reading.ready or seal not in (None, plan.seal):
            raise NotReady(plan)
        return _carry_out(group, plan, source, by)


def import_as_new_group(
    reading: Reading,
    source: str,
    *,
    name: str = "",
    time_zone: str = "UTC",
    by: str = "",
    seal: str | None = None,
) -> Done:
    plan = make_plan(None, reading)
    if not reading.ready or seal not in (None, plan.seal):
        raise NotReady(plan)
    with transaction.atomic():
        name = reading.export.group["name"] if reading.export else name
        group = create_group(name, [match.name for match in plan.matches], time_zone)
        with changing(group):
            group.players.all().delete()  # they only gave it a name: the import brings them in
            return _carry_out(group, plan, source, by)


def undo_import(record: Import, by: str = "") -> int:
    """Remove its rounds, and the players who came with them and have no others."""
    group = record.group
    with changing(group):
        if not Import.objects.filter(pk=record.pk).delete()[0]:
            raise ValidationError("This import has already been undone.")
        removed = remove_batch(group, record.pk)
        group.players.filter(uuid__in=record.newcomers, seats=None).delete()
        note(group, f"Undid the import of {record}: {_rounds(removed)} removed.", by)
        return removed


def plan_report(plan: Plan) -> dict[str, Any]:
    return (
        report(plan.reading)
        | as_json(standings(plan.rounds), len(plan.rounds))
        | {
            "added": plan.added,
            "repeated": plan.repeated,
            "restores": plan.restores,
            "players": [match._asdict() for match in plan.matches],
        }
    )


def _carry_out(group: Group, plan: Plan, source: str, by: str) -> Done:
    if plan.restores and plan.reading.export:
        restore(group, plan.reading.export)
        return Done(group, plan, None)
    rounds = plan.new_rounds
    if not rounds:
        return Done(group, plan, None)
    record = Import(group=group, source=source, by=by, added=len(rounds), memory=plan.memory.pack())
    before = set(group.players.values_list("uuid", flat=True))
    add_rounds(group, rounds, batch=record.pk)
    players = {player.name: player for player in group.players.all()}
    record.players = {
        name_key(match.given): str(players[match.name].uuid)
        for match in plan.matches
        if match.name in players
    }
    record.newcomers = [str(each.uuid) for each in players.values() if each.uuid not in before]
    record.save()
    if not any(player.seated for player in players.values()):
        seat_only(group, [players[name].pk for name in rounds[-1].outcome.players])
    note(group, f"Imported {_rounds(len(rounds))} from {source}.", by)
    return Done(group, plan, record)


def _rounds(count: int) -> str:
    return f"{count:,} round{pluralize(count)}"
