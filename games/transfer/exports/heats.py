"""The seating in a JSON export: checking that it agrees with the rounds, and storing it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from games.common.steps import Work, pieces
from games.models import Championship, Place, Player, Table, Walkover
from games.nights.heats import check_night_size
from games.transfer.sheets.export_format import GroupExport
from games.transfer.sheets.group_export import damaged


def check_heats(export: GroupExport) -> None:
    """All that games.nights keeps true."""
    titles, tables = export.championships, export.tables
    nights = {index for index, title in enumerate(titles) if title.table_size}
    if any(table.championship not in nights for table in tables):
        raise _damaged(gettext("a table’s championship has no “table_size”"))
    heats = [((table.championship, table.heat), table) for table in tables]
    _once(gettext("two tables of a heat share a number"), ((heat, t.number) for heat, t in heats))
    _once(
        gettext("someone sits twice in a heat"), ((heat, p) for heat, t in heats for p in t.players)
    )
    kinds = {(heat, table.playoff) for heat, table in heats}
    _once(gettext("only part of a heat is a playoff"), (heat for heat, _ in kinds))
    seating = defaultdict(list)
    for table in tables:
        seating[table.championship].append((table.heat, table.playoff))
    for index, title in enumerate(titles):
        check_night_size(seating[index], len(title.present))
    seated = [each for each in export.rounds if each.table is not None]
    _once(gettext("a table has two results"), (each.table for each in seated if not each.voided))
    for each in export.rounds:
        if each.table is None:
            if each.championship in nights and not each.voided:
                raise _damaged(gettext("a round of a heat has no “table”"))
        elif tables[each.table].championship != each.championship:
            raise _damaged(gettext("a round’s table is in another championship"))
        elif not each.voided and set(tables[each.table].players) != set(each.players):
            raise _damaged(gettext("a round’s players are not its table’s"))


def restore_heats(
    export: GroupExport,
    titles: Sequence[Championship],
    ids: Sequence[UUID],
    players: Mapping[str, Player],
) -> Work:
    """`ids` are those that the tables are to have."""
    for title, exported in zip(titles, export.championships, strict=True):
        if exported.present:
            title.present.add(*(players[name] for name in exported.present))
            yield None
        if exported.walkovers:
            yield Walkover.objects.bulk_create(
                Walkover(
                    championship=title,
                    player=players[each.player],
                    at=each.at,
                    heat=each.heat,
                    table=each.table,
                    bye=None if each.bye is None else players[each.bye],
                )
                for each in exported.walkovers
            )
    for piece in pieces(zip(ids, export.tables, strict=True)):
        Table.objects.bulk_create(
            Table(
                id=pk,
                championship=titles[each.championship],
                heat=each.heat,
                number=each.number,
                playoff=each.playoff,
                after_heats=each.after_heats if each.playoff else None,
            )
            for pk, each in piece
        )
        yield Place.objects.bulk_create(
            Place(table_id=pk, player=players[name]) for pk, each in piece for name in each.players
        )


def _once(fault: str, values: Iterable[object]) -> None:
    listed = list(values)
    if len(set(listed)) < len(listed):
        raise _damaged(fault)


def _damaged(fault: str) -> ValidationError:
    return ValidationError(damaged(fault))
