"""Reading the JSON export of a whole group, trusting nothing in it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from games.colours import PALETTE
from games.engine import Rules
from games.faces import clean_emoji
from games.limits import MAX_LOSER_TITLE, MAX_TITLE
from games.names import name_key, stored_name
from games.transfer.sheets.export_format import FAMILY, FORMAT, GroupExport, Import, Round
from games.transfer.sheets.memory import Memory
from games.transfer.sheets.reading import Reading, Refused, SheetRound, quote
from games.words import figure
from games.words import gettext as _


def is_group_export(document: object) -> bool:
    return isinstance(document, dict) and str(document.get("format")).startswith(FAMILY)


def read_group_export(document: dict[str, Any], reading: Reading) -> None:
    """Its standing rounds are also given as any sheet's are, in the order they were played."""
    if document["format"] != FORMAT:
        raise Refused(
            _(
                "The export has the format %(format)s, and this version of Palace reads "
                "“%(ours)s”. Upgrade Palace to restore it."
            )
            % {"format": quote(document["format"]), "ours": FORMAT}
        )
    with _checking(""):
        export = msgspec.convert(document, GroupExport)
    _check_values(export)
    _check_references(export)
    reading.export, reading.own_export = export, True
    reading.say(_("The export of the whole group %(name)s.") % {"name": quote(export.group.name)})
    standing = [each for each in export.rounds if not each.voided]
    if voided := len(export.rounds) - len(standing):
        reading.say(_("Voided rounds, which do not count: %(count)s.") % {"count": figure(voided)})

    def when(each: Round) -> tuple[str, float, float]:
        session = export.sessions[each.session]
        moments = (session.first_at, each.played_at or each.placed_at)
        first, own = (at.timestamp() if at else 0 for at in moments)
        return str(session.date or ""), first, own

    for each in sorted(standing, key=when):
        reading.rounds.append(SheetRound(export.sessions[each.session].date, each.outcome))


def damaged(why: str, part: str = "") -> str:
    """`part` is a place in the JSON, such as "rounds[3]"."""
    if part:
        return _("The export is damaged in %(part)s: %(why)s.") % {"part": part, "why": why}
    return _("The export is damaged: %(why)s.") % {"why": why}


@contextmanager
def _checking(where: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.ValidationError, ValueError, OverflowError) as error:
        why = str(error)[:200].rstrip(".").encode(errors="replace").decode()
        raise Refused(damaged(why, where)) from None


def _check_values(export: GroupExport) -> None:
    """By the rules of Palace, which its shape does not hold. Names and rules are tidied too."""
    group = export.group
    with _checking("group"):
        group.name = stored_name(group.name, MAX_TITLE)
        group.loser_title = stored_name(group.loser_title, MAX_LOSER_TITLE)
        if group.house_rules is not None:
            group.house_rules = Rules.from_dict(group.house_rules).to_dict()
    with _checking("players"):
        _distinct("name", [name_key(stored_name(player.name)) for player in export.players])
        for player in export.players:
            player.emoji = clean_emoji(player.emoji)
            if player.colour is not None and player.colour not in PALETTE:
                raise ValueError(
                    _("%(text)s is not one of the players' colours")
                    % {"text": quote(player.colour)}
                )
    with _checking("championships"):
        for title in export.championships:
            title.name = title.name and stored_name(title.name, MAX_TITLE)
            title.rules = Rules.from_dict(title.rules).to_dict()
        _distinct("number", [title.number for title in export.championships])
    with _checking("seasons"):
        for season in export.seasons:
            season.name = stored_name(season.name, MAX_TITLE)
            if season.since > season.until:
                raise ValueError(_("One ends before it starts"))
    with _checking("sessions"):
        if any((each.first_at is None) != (each.last_at is None) for each in export.sessions):
            raise ValueError(_("One has only one of “first_at” and “last_at”"))
    for at, record in enumerate(export.imports):
        with _checking(f"imports[{at}]"):
            _check_import(record)


def _check_import(record: Import) -> None:
    rows = len(Memory.unpack(record.memory).days)
    for link in record.links:
        if link.row >= rows or (link.before is None) != (link.after is None):
            raise ValueError(_("A link does not fit its file"))
        for version in filter(None, (link.before, link.after)):
            version.outcome.renamed(stored_name)


def _check_references(export: GroupExport) -> None:
    titles, known = export.championships, {player.name for player in export.players}

    def check(names: Iterable[str], *indexes: tuple[int | None, Sequence[object]]) -> None:
        for name in names:
            if name not in known:
                raise ValueError(
                    _("%(text)s is not among the group's players") % {"text": quote(name)}
                )
        for index, items in indexes:
            if index is not None and index >= len(items):
                raise ValueError(
                    _("It refers to position %(position)s in a list of %(length)s")
                    % {"position": figure(index), "length": figure(len(items))}
                )

    with _checking("group"):
        check((), (export.group.current, titles))
    with _checking("aliases"):
        check(alias.player for alias in export.aliases)
    with _checking("championships"):
        check(name for title in titles for name in title.present)
        for title in titles:
            gone = [each.player for each in title.walkovers]
            check([*gone, *(each.bye for each in title.walkovers if each.bye is not None)])
            if len(set(gone)) < len(gone):
                raise ValueError(_("A player has two walkovers"))
    with _checking("tables"):
        for table in export.tables:
            check(table.players, (table.championship, titles))
    with _checking("imports"):
        check(name for each in export.imports for name in (*each.players.values(), *each.newcomers))
    for at, each in enumerate(export.rounds):
        with _checking(f"rounds[{at}]"):
            places = (each.session, export.sessions), (each.table, export.tables)
            owners = (each.championship, titles), (each.batch, export.imports)
            check(each.outcome.players, *places, *owners)
    with _checking("changes"):
        check((), *((change.round, export.rounds) for change in export.changes))
    parts: list[Any] = [*export.players, *titles, *export.tables, *export.sessions]
    with _checking(""):
        _distinct(
            "id", [each.id for each in (*parts, *export.seasons, *export.imports, *export.rounds)]
        )


def _distinct(what: str, values: Sequence[object]) -> None:
    if len(set(values)) < len(values):
        raise ValueError(_("The same %(field)s is used twice") % {"field": what})
