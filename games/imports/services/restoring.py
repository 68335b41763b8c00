"""Making a group again from its JSON export."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db.models import Model

from games.imports.models import Import
from games.limits import MAX_CHAMPIONSHIP_ROUNDS
from games.models import Championship, Change, Group, Player, Round, Session
from games.services.championships import keep_as_logged, settle
from games.services.groups import time_zones
from games.services.players import players_named
from games.services.storage import store_rounds
from games.sheets.group_export import Fields, GroupExport
from games.standings import MAX_TABLE

_BATCH = 900  # older SQLite takes 999 parameters


def restore(group: Group, export: GroupExport) -> None:
    """Fill a group that has no rounds or championships. Call it inside `changing`."""
    _check(export)
    for name, value in export.group.items():
        setattr(group, name, value)
    players = _players(group, export.players)
    titles = _create(Championship, group, export.championships)
    sessions = _create(Session, group, export.sessions)
    imports = _create(Import, group, [_with_ids(each, players) for each in export.imports])
    group.current = None if export.current is None else titles[export.current]
    group.save()

    ids = _free_ids(Round, "uuid", [each.id for each in export.rounds])
    rounds = [
        Round(
            uuid=uuid,
            group_id=group.pk,
            session=sessions[each.session],
            championship_id=None if each.championship is None else titles[each.championship].pk,
            batch=None if each.batch is None else imports[each.batch].pk,
            playoff=each.playoff,
            voided=each.voided,
            played_at=each.played_at,
            placed_at=each.placed_at,
        )
        for uuid, each in zip(ids, export.rounds, strict=True)
    ]
    by_pk = {
        outcome: outcome.renamed(lambda name: players[name].pk)
        for outcome in {each.outcome for each in export.rounds}
    }
    outcomes = [by_pk[each.outcome] for each in export.rounds]
    store_rounds(group, list(zip(rounds, outcomes, strict=True)))
    for title, exported in zip(titles, export.championships, strict=True):
        if "as_logged" not in exported:
            keep_as_logged(title)
        settle(title)
    Change.objects.bulk_create(
        Change(
            group=group,
            **each | {"round": None if each["round"] is None else rounds[each["round"]]},
        )
        for each in export.changes
    )


def _check(export: GroupExport) -> None:
    if export.group["time_zone"] not in time_zones():
        raise ValidationError(f"The export's time zone, {export.group['time_zone']}, is unknown.")
    if sum(player["seated"] for player in export.players) > MAX_TABLE:
        raise ValidationError(f"The export seats more than {MAX_TABLE} players at the table.")
    sizes = Counter(
        r.championship for r in export.rounds if r.championship is not None and not r.voided
    )
    if max(sizes.values(), default=0) > MAX_CHAMPIONSHIP_ROUNDS:
        raise ValidationError(f"A championship holds at most {MAX_CHAMPIONSHIP_ROUNDS:,} rounds.")


def _players(group: Group, exported: Sequence[Fields]) -> dict[str, Player]:
    group.players.update(seated=False)
    known = set(group.players.values_list("pk", flat=True))
    players = players_named(group, [each["name"] for each in exported])
    ids = _free_ids(Player, "uuid", [each["uuid"] for each in exported])
    for uuid, each in zip(ids, exported, strict=True):
        player = players[each["name"]]
        player.name, player.seated, player.archived = each["name"], each["seated"], each["archived"]
        player.uuid = player.uuid if player.pk in known else uuid
    Player.objects.bulk_update(players.values(), ["uuid", "name", "seated", "archived"], 100)
    return players


def _with_ids(record: Fields, players: dict[str, Player]) -> Fields:
    return record | {
        "players": {key: str(players[name].uuid) for key, name in record["players"].items()},
        "newcomers": [str(players[name].uuid) for name in record["newcomers"]],
    }


def _create(model: type[Model], group: Group, exported: Sequence[Fields]) -> list[Any]:
    ids = _free_ids(model, "id", [each["id"] for each in exported])
    return model._default_manager.bulk_create(
        model(**each | {"id": uuid, "group": group})
        for uuid, each in zip(ids, exported, strict=True)
    )


def _free_ids(model: type[Model], field: str, wanted: Sequence[UUID]) -> Sequence[UUID]:
    """The exported ids, unless some are in use: the original group may be on this site too."""
    for start in range(0, len(wanted), _BATCH):
        some = wanted[start : start + _BATCH]
        if model._default_manager.filter(**{f"{field}__in": some}).exists():
            return [uuid4() for _ in wanted]
    return wanted
