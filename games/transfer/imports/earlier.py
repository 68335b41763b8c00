"""The files that a group has imported, read back from what each import stored."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import NamedTuple

from django.utils.translation import gettext

from games.common.steps import pieces
from games.models import Group, Player
from games.names import name_key
from games.standings import Outcome
from games.transfer.imports.models import Import
from games.transfer.imports.pairing import Row
from games.transfer.imports.queries import named_outcomes, standing_rounds
from games.transfer.sheets.memory import Memory, result_of
from games.transfer.sheets.read import read_sheet
from games.transfer.sheets.reading import Reading, SheetRound, quote
from games.transfer.sheets.wording import in_figures

_RECALLED = 50  # the latest imports, whose answers are tried on a new sheet


class EarlierFile(NamedTuple):
    label: str  # how a question refers to it
    source: str  # its file name
    rows: Sequence[Row]
    ids: Sequence[str]  # an app's own, for every row or for none
    fetch_rounds: Callable[[], dict[int, int]]  # by row, the round that it added or was linked to


def read_for(group: Group | None, data: bytes, answers: Mapping[str, str]) -> Reading:
    """Read a sheet, reusing the group's answers for an earlier sheet with the same headings."""
    stored = group.imports.values_list("maps", flat=True)[:_RECALLED] if group else []
    return read_sheet(data, answers, [each for maps in stored for each in maps])


def memory_of(rounds: Sequence[SheetRound], ids: Sequence[str] = ()) -> Memory:
    """What an import would store of these rounds if all of them were new."""
    distinct = dict.fromkeys(outcome for _, outcome in rounds)
    numbers = {outcome: number for number, outcome in enumerate(distinct)}
    return Memory(
        days=[day.toordinal() if day else 0 for day, _ in rounds],
        numbers=[numbers[outcome] for _, outcome in rounds],
        added=[True] * len(rounds),
        results=[result_of(outcome) for outcome in distinct],
        ids=ids,
    )


def rows_of(memory: Memory, names: Mapping[str, str]) -> list[Row]:
    """`names` maps the file's name keys to the group's."""
    results = []
    for players, loser, winners in memory.results:
        order = tuple(names.get(key, key) for key in players)
        won = frozenset(names.get(key, key) for key in winners)
        results.append((frozenset(order), loser and names.get(loser, loser), won, order))
    return [Row(day, *results[n]) for day, n in zip(memory.days, memory.numbers, strict=True)]


def earlier_files(
    group: Group, reading: Reading, players: Mapping[str, Player], names: Mapping[str, str]
) -> Iterator[EarlierFile]:
    """Oldest first. A group's own export is also compared with the group's whole history."""
    if reading.own_export and (history := list(standing_rounds(group))):
        rows = rows_of(memory_of([each.round for each in history]), {})
        pks = {row: each.pk for row, each in enumerate(history)}
        yield EarlierFile(gettext("this group's history"), "", rows, (), pks.copy)
    for record in group.imports.order_by("at").iterator(chunk_size=10):
        memory = Memory.unpack(bytes(record.memory))
        if not memory.results:
            memory = _decode_digests(record, memory, reading)
        known = {
            key: players[id_].name_key for key, id_ in record.players.items() if id_ in players
        }
        day = in_figures(record.at.astimezone(group.zone).date())
        label = gettext("%(file)s (imported %(date)s)") % {"file": quote(str(record)), "date": day}
        rows = rows_of(memory, {**known, **names})
        fetch_rounds = partial(_rounds_by_row, record, memory.added)
        yield EarlierFile(label, record.source, rows, memory.ids, fetch_rounds)


def _rounds_by_row(record: Import, added: Sequence[bool]) -> dict[int, int]:
    rounds = record.group.rounds.order_by("pk")
    rows = list(compress(range(len(added)), added))
    pks = list(rounds.filter(batch=record.pk).values_list("pk", flat=True))
    if len(pks) != len(rows):
        # Some were deleted from the database. Keys that no round has keep the rows skipped.
        pks = [-(record.pk.int + row) for row in rows]
    found = dict(zip(rows, pks, strict=True))
    for links in pieces(record.read_links()):
        row_of = {link.round: link.row for link in links}
        linked = rounds.filter(uuid__in=row_of).values_list("uuid", "pk")
        found |= {row_of[uuid]: pk for uuid, pk in linked}
    return found


def _decode_digests(record: Import, memory: Memory, reading: Reading) -> Memory:
    """The oldest imports stored only a digest of each row.

    A digest is decoded from the file being read, or else from the round that its row added.
    """
    added = list(compress(memory.numbers, memory.added))
    stored = named_outcomes(record.group, record.group.rounds.filter(batch=record.pk))
    known = dict(zip(added, stored.values(), strict=True)) if len(added) == len(stored) else {}
    known |= {_digest(each): each for each in {outcome for _, outcome in reading.rounds}}
    known |= {_digest(was): reading.rounds[row].outcome for row, was in reading.unscored.items()}
    numbers = {digest: number for number, digest in enumerate(known, 1)}
    return replace(
        memory,
        numbers=[numbers.get(digest, 0) for digest in memory.numbers],
        results=[([], "\t", []), *map(result_of, known.values())],  # the first matches no row
    )


def _digest(outcome: Outcome[str]) -> int:
    seats = sorted(f"{name_key(name)}\t{outcome.result(name).value}" for name in outcome.players)
    return int.from_bytes(hashlib.blake2b("\n".join(seats).encode(), digest_size=8).digest())
