"""Making a group again from its JSON export."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _
from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from games.common.staging import hide_batches
from games.common.steps import Work, pieces
from games.groups.players import recolour
from games.groups.services import time_zones
from games.limits import MAX_SEASONS
from games.models import (
    Alias,
    Championship,
    Change,
    Group,
    HiddenBatch,
    Player,
    Round,
    Session,
    Staging,
    Table,
)
from games.names import stored_name
from games.scoring.championships.services import check_length, check_terms, keep_as_logged, settle
from games.scoring.rounds.bulk import with_keys
from games.scoring.rounds.storage import store_rounds
from games.standings import MAX_TABLE, Terms
from games.summaries.models import Season
from games.transfer.exports.heats import check_heats, restore_heats
from games.transfer.imports.models import Import
from games.transfer.publishing import players_for, rounds_visible
from games.transfer.sheets import export_format
from games.transfer.sheets.export_format import GroupExport
from games.transfer.sheets.reading import quote
from games.words import figure

Fields = dict[str, Any]  # of a model
_T = TypeVar("_T")


class Restoration:
    """Of a group that has no rounds or championships, from an export that passed `check_export`."""

    def __init__(self, group: Group, staging: Staging, export: GroupExport) -> None:
        self.group, self.staging, self.export = group, staging, export
        self.players: dict[str, Player] = {}
        self.titles: list[Championship] = []

    def write(self) -> Work:
        export, store = self.export, self.staging.store
        self._add_players()
        sessions: list[Session] = []
        imports: list[Import] = []
        yield from _create(Championship, store, map(_title, export.championships), self.titles)
        tables = [
            pk
            for piece in pieces(export.tables)
            for pk in _free_ids(Table, "id", [each.id for each in piece])
        ]
        yield from restore_heats(export, self.titles, tables, self.players)
        yield from _create(Season, store, map(asdict, export.seasons), [])
        yield from _create(Session, store, map(asdict, export.sessions), sessions)
        for each in export.imports:  # one at a time, for they can be large
            yield from _create(Import, store, [_with_ids(each, self.players)], imports)
        # In a group that is on view, even rounds that were never imported need a batch to hide in.
        loose = None if self.group.hidden else uuid4()
        if loose:
            hide_batches(self.staging, [loose, *(each.pk for each in imports)])

        pks: list[int] = []
        new_ids: dict[UUID, UUID] = {}
        for piece in pieces(export.rounds):
            ids = _free_ids(Round, "uuid", [each.id for each in piece])
            new_ids.update(zip((each.id for each in piece), ids, strict=True))
            by_pk = with_keys((each.outcome for each in piece), self.players)
            rounds = [
                Round(
                    uuid=uuid,
                    group_id=self.group.pk,
                    session=sessions[each.session],
                    championship=_at(self.titles, each.championship),
                    table_id=_at(tables, each.table),
                    batch=loose if each.batch is None else imports[each.batch].pk,
                    playoff=each.playoff,
                    voided=each.voided,
                    played_at=each.played_at,
                    placed_at=each.placed_at,
                )
                for uuid, each in zip(ids, piece, strict=True)
            ]
            outcomes = [by_pk[each.outcome] for each in piece]
            pks += store_rounds(store, list(zip(rounds, outcomes, strict=True)))
            yield None
        for record, imported in zip(imports, export.imports, strict=True):
            if links := [
                replace(e, round=new_ids[e.round]) for e in imported.links if e.round in new_ids
            ]:
                yield Import.objects.filter(pk=record.pk).update(links=to_builtins(links))
        for title, exported in zip(self.titles, export.championships, strict=True):
            with rounds_visible(self.staging):
                if exported.as_logged is None and not title.table_size:
                    keep_as_logged(title)
                settle(title)
            yield None
        for changes in pieces(export.changes):
            yield Change.objects.bulk_create(
                Change(group=store, round_id=_at(pks, c.round), text=c.text, by=c.by, at=c.at)
                for c in changes
            )

    def still_fits(self) -> bool:
        group = self.group
        known = {each.pk for each in self.players.values() if each.group_id == group.pk}
        kept = known <= set(group.players.values_list("pk", flat=True))
        return kept and not (group.rounds.exists() or group.championships.exists())

    def finish(self) -> None:
        group, store, export = self.group, self.staging.store, self.export
        store.imports.exclude(group=group).update(group=group)
        store.seasons.update(group=group)
        if group.seasons.count() > MAX_SEASONS:
            raise ValidationError(
                _("A group holds at most %(limit)s seasons.") % {"limit": figure(MAX_SEASONS)}
            )
        group.players.update(seated=False)
        for each in export.players:
            player = self.players[each.name]
            if each.seated or player.group_id != store.pk:
                state = _fields(each, but="id colour emoji") | {"name": stored_name(each.name)}
                group.players.filter(pk=player.pk).update(**state)
        self._restore_faces()
        ids = {each.id: self.players[each.name].uuid for each in export.players}
        Alias.objects.bulk_create(
            Alias(
                player=self.players[each.player],
                uuid=ids.get(each.uuid, each.uuid),
                **_fields(each, but="player uuid"),
            )
            for each in export.aliases
        )
        for name, value in _fields(export.group, but="current").items():
            setattr(group, name, value)
        group.current = _at(self.titles, export.group.current)
        group.save()

    def _restore_faces(self) -> None:
        """Anyone else in the group gives way, if they wear an exported player's colour."""
        exported = []
        for each in self.export.players:
            if each.colour:
                player = self.players[each.name]
                player.colour, player.emoji = each.colour, each.emoji
                exported.append(player)
        Player.objects.bulk_update(exported, ["colour", "emoji"], 100)
        everyone = self.group.players.all()
        same = everyone.filter(colour__in={player.colour for player in exported})
        clashing = list(same.exclude(pk__in=[player.pk for player in exported]))
        recolour(clashing, among=everyone.exclude(pk__in=[player.pk for player in clashing]))

    def _add_players(self) -> None:
        """Those whom the group has already keep their ids."""
        exported = self.export.players
        self.players = players_for(self.staging, self.group, [each.name for each in exported])
        ids = _free_ids(Player, "uuid", [each.id for each in exported])
        new = []
        for uuid, each in zip(ids, exported, strict=True):
            if (player := self.players[each.name]).group_id == self.staging.store.pk:
                player.uuid, player.archived = uuid, each.archived
                player.kept_table = each.kept_table
                new.append(player)
        Player.objects.bulk_update(new, ["uuid", "archived", "kept_table"], 100)


def check_export(export: GroupExport) -> None:
    """It is held to the limits that the pages and the API apply."""
    if export.group.time_zone not in time_zones():
        zone = quote(export.group.time_zone)
        raise ValidationError(_("The export's time zone, %(zone)s, is unknown.") % {"zone": zone})
    if sum(player.seated for player in export.players) > MAX_TABLE:
        raise ValidationError(
            _("The export seats more than %(limit)s players at the table.") % {"limit": MAX_TABLE}
        )
    sizes = Counter(each.championship for each in export.rounds if not each.voided)
    for index, title in enumerate(export.championships):
        try:
            check_terms(Terms(title.rule, title.target, title.ties, title.table_size))
            check_length(sizes[index])
        except ValidationError as error:
            why = " ".join(error.messages)
            raise ValidationError(
                _("Championship %(number)s cannot be restored. %(why)s")
                % {"number": title.number, "why": why}
            ) from None
    check_heats(export)


def _fields(part: Struct, but: str) -> Fields:
    return {name: value for name, value in asdict(part).items() if name not in but.split()}


def _title(title: export_format.Championship) -> Fields:
    plain = {"rule": title.rule.value, "ties": title.ties.value, "as_logged": bool(title.as_logged)}
    return _fields(title, but="present walkovers") | plain


def _at(items: Sequence[_T], index: int | None) -> _T | None:
    return None if index is None else items[index]


def _with_ids(record: export_format.Import, players: dict[str, Player]) -> Fields:
    return _fields(record, but="links") | {
        "maps": to_builtins(record.maps),
        "players": {key: str(players[name].uuid) for key, name in record.players.items()},
        "newcomers": [str(players[name].uuid) for name in record.newcomers],
    }


def _create(model: type[Model], group: Group, exported: Iterable[Fields], made: list[Any]) -> Work:
    for piece in pieces(exported):
        ids = _free_ids(model, "id", [each["id"] for each in piece])
        made += model._default_manager.bulk_create(
            model(**each | {"id": uuid, "group": group})
            for uuid, each in zip(ids, piece, strict=True)
        )
        yield None


def _free_ids(model: type[Model], field: str, wanted: Sequence[UUID]) -> list[UUID]:
    """The exported ids, but for those in use: the original group may be on this site too."""
    taken = set(
        model._base_manager.filter(**{f"{field}__in": wanted}).values_list(field, flat=True)
    )
    if model is Import:  # one that was undone still owns its batch until that is erased
        taken |= set(HiddenBatch.objects.filter(batch__in=wanted).values_list("batch", flat=True))
    return [uuid4() if uuid in taken else uuid for uuid in wanted]
