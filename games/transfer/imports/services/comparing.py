"""Comparing a file with a group's rounds: first with its own earlier copies, then with the rest."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext, gettext_noop, ngettext

from games.models import Group
from games.transfer.imports.corrections import Correction, Stored, corrected
from games.transfer.imports.earlier import EarlierFile, memory_of, rows_of
from games.transfer.imports.likeness import Likeness, likeness
from games.transfer.imports.pairing import (
    Pairing,
    Row,
    Rows,
    any_table,
    pair_with_copy,
    share_players,
)
from games.transfer.imports.queries import rounds_on, stored_rounds
from games.transfer.sheets.reading import Reading, SheetRound
from games.transfer.sheets.wording import translated
from games.words import figure

_SAME_ROUNDS = {
    "skip": gettext_noop("Yes: add only the new rows"),
    "add": gettext_noop("No: add all the rows"),
}
_ALTERED = (Likeness.REDATED, Likeness.REREAD, Likeness.REVERSED)
# Keys that hold the places of rows whose rounds have gone, because their import was undone.
_UNDONE = range(2**63, 2**63 + 2**31)

Files = Callable[[], Iterable[EarlierFile]]  # read one at a time, since they can be large


class _Related(NamedTuple):
    kind: Likeness
    file: EarlierFile
    pks: dict[int, int]  # of the rounds that its rows added or were linked to


@dataclass
class Comparison:
    """Of a file's `rounds`, under the group's names. A row is an index into them."""

    reading: Reading
    rounds: Sequence[SheetRound] = ()
    pairs: dict[int, int] = field(default_factory=dict)  # the primary key of each row's round
    # The ids of the rounds that no earlier file explains. The import stores them.
    links: dict[int, UUID] = field(default_factory=dict)
    tapped: dict[int, Stored] = field(default_factory=dict)  # rows like rounds logged by hand
    disagreements: list[Correction] = field(default_factory=list)

    def compare(self, group: Group, rows: Sequence[Row], files: Files, source: str) -> None:
        """Fills in the fields, as far as the open questions allow."""
        imported = self._pair_with_files(rows, files, source)
        changed = {n: pk for n, pk in self.pairs.items() if self._changed(n, rows[n], imported[pk])}
        stored = stored_rounds(group, [pk for pk in changed.values() if pk > 0])
        self._link({n: stored[pk] for n, pk in changed.items() if pk in stored}, imported=True)
        if self.reading.seats_assumed:
            self._warn_of_other_seats(rows, imported)
        self._pair_with_others(group, rows, imported)
        self.disagreements.sort(key=lambda each: each.row)

    def _pair_with_files(self, rows: Sequence[Row], files: Files, source: str) -> Rows:
        """Returns the rounds of the files like this one, each as it was last imported."""
        reading, ids = self.reading, self.reading.ids
        related: list[_Related] = []
        imported: dict[int, Row] = {}
        plays: dict[str, int] = {}  # an app's rounds are known by their ids
        last: dict[int, Row] = {}  # each round as the last file of any kind gave it
        for file in files():
            pks = file.fetch_rounds()
            last |= {pk: file.rows[row] for row, pk in pks.items()}
            if ids and file.ids and file.ids[0].split(":")[0] == ids[0].split(":")[0]:
                plays |= {file.ids[row]: pk for row, pk in pks.items()}
                imported |= {pk: last[pk] for pk in pks.values()}
            elif kind := likeness(rows, file.rows, file.source == source, bool(ids)):
                related.append(_Related(kind, file, pks))
                if reading.own_export and kind is Likeness.COPY:
                    break  # the group's whole history comes first, and covers its imports
        for at, each in enumerate(related):
            if not (each.kind is Likeness.REREAD and reading.answer("corrections")):
                related[at] = _as_last_taken(each, related[at + 1 :], rows)
            taken_as = related[at].file.rows
            for row, pk in each.pks.items():
                imported[pk] = taken_as[row]
                if last[pk] is each.file.rows[row]:
                    last[pk] = taken_as[row]
        if related:
            latest = ([each for each in related if each.kind is Likeness.COPY] or related)[-1]
            listed = _rounds_listed(latest, imported, files)
            imported |= {pk: row for pk, row in listed.items() if pk not in _UNDONE}
            self.pairs = self._ask_about_repeats(rows, related, latest.file, listed, imported)
        if plays and reading.answer("repeats") != "add":
            by_id = {row: plays[id_] for row, id_ in enumerate(ids) if id_ in plays}
            taken = set(by_id.values())
            self.pairs = {row: pk for row, pk in self.pairs.items() if pk not in taken} | by_id
        return {pk: last[pk] for pk in imported}

    def _ask_about_repeats(
        self,
        rows: Sequence[Row],
        related: Sequence[_Related],
        latest: EarlierFile,
        listed: Rows,
        imported: Rows,
    ) -> dict[int, int]:
        reading, options = self.reading, translated(_SAME_ROUNDS)
        copies = [each for each in related if each.kind is Likeness.COPY]
        doubts = [each for each in related if each.kind is not Likeness.COPY]
        pairs = sure = _pair_with_standing(rows, listed, imported)
        if copies and doubts:
            own = {pk: imported[pk] for each in copies for pk in each.pks.values()}
            sure = _pair_with_standing(rows, listed, own)
            # A row that is left may be a correction to a file that came after the last copy.
            later = takewhile(lambda each: each is not copies[-1], reversed(related))
            newer = {pk: imported[pk] for each in later for pk in each.pks.values()}
            rest = Pairing(dict(enumerate(rows)), imported)
            rest.add(pairs.items())
            rest.rounds = {pk: row for pk, row in rest.rounds.items() if pk in newer and row.day}
            rest.by(lambda row: row.day, Row.same_table)
            pairs = rest.pairs
        if copies and sure.keys() == pairs.keys():
            (kind, file, _), guess = copies[-1], True
        else:
            kind, file, _ = doubts[-1]
            # Whoever says what to do with corrected rows has said that the file is a copy.
            changed = any(rows[row] != imported[pk] for row, pk in pairs.items())
            guess = not copies and changed and bool(reading.answer("corrections"))
            if copies:
                options["copy"] = gettext("No: skip only the rows of %(file)s") % {
                    "file": latest.label
                }
        advice = [gettext("To replace those rounds, undo that import first.")] * (kind in _ALTERED)
        alike = gettext(kind.value) % {"file": file.label}
        text = " ".join([alike, *advice, gettext("Are they the same rounds?")])
        answer = reading.require("repeats", text, options, "skip" if guess else None)
        pairs = {"skip": pairs, "copy": sure, "add": {}}[answer]
        missing = len((listed.keys() & imported.keys()) - set(pairs.values()))
        if missing and 0 < len(pairs) < len(rows):
            reading.warnings.append(
                ngettext(
                    "This file lacks %(count)s round from %(file)s. "
                    "Nothing is removed from the group.",
                    "This file lacks %(count)s rounds from %(file)s. "
                    "Nothing is removed from the group.",
                    missing,
                )
                % {"count": figure(missing), "file": latest.label}
            )
        return pairs

    def _changed(self, index: int, now: Row, was: Row) -> bool:
        """Has the row changed since its last import? If not, an edit made by hand is kept."""
        if now == was:
            return False
        if self.reading.seats_assumed:
            inferred = 2 in (len(now.players), len(was.players))
            return now.key != was.key or (now.winners != was.winners and not inferred)
        return bool(self.rounds[index].outcome.places) or now._replace(order=was.order) != was

    def _warn_of_other_seats(self, rows: Sequence[Row], imported: Rows) -> None:
        """Someone who is new to a log of losers may not have sat in its earlier rounds."""
        if kept := sum(rows[n].players != imported[pk].players for n, pk in self.pairs.items()):
            self.reading.warnings.append(
                ngettext(
                    "Who sat is not changed in %(count)s round that the group has already. To "
                    "change that, undo the earlier import first.",
                    "Who sat is not changed in %(count)s rounds that the group has already. To "
                    "change that, undo the earlier import first.",
                    kept,
                )
                % {"count": figure(kept)}
            )

    def _pair_with_others(self, group: Group, rows: Sequence[Row], imported: Rows) -> None:
        """Compare the remaining rows with all the other rounds on their dates."""
        reading = self.reading
        left = {index: row for index, row in enumerate(rows) if index not in self.pairs}
        days = {self.rounds[index].day for index in left}
        if None in days and group.rounds.filter(batch=None, voided=False).exists():
            reading.warnings.append(
                gettext(
                    "Rows with no date cannot be compared with the rounds that were logged by hand."
                    " Check that none of them is in the group already."
                )
            )
        stored, other_days = rounds_on(group, {day for day in days if day}, but=imported)
        if not stored:
            return
        as_rows = rows_of(memory_of([each.round for each in stored.values()]), {})
        rounds = dict(zip(stored, as_rows, strict=True))
        moved = {pk: rounds[pk]._replace(day=day.toordinal()) for pk, day in other_days.items()}
        rounds |= {pk: row for pk, row in moved.items() if stored[pk].round.day not in days}
        fits = any_table if reading.seats_assumed else share_players
        pairing = Pairing(left, {pk: rounds[pk] for pk in rounds if not stored[pk].voided})
        pairing.by_result(fits)
        late = Pairing(pairing.rows, {pk: moved[pk] for pk in pairing.rounds if pk in moved})
        late.by_result(fits)
        pairing.add(late.pairs.items())
        voided = Pairing(pairing.rows, {pk: rounds[pk] for pk in rounds if stored[pk].voided})
        voided.by_result(fits)
        pairs = pairing.pairs | voided.pairs
        self.tapped = {row: stored[pk] for row, pk in sorted(pairs.items())}
        text = _tapped_question(len(pairs), len(voided.pairs))
        if pairs and reading.require("tapped", text, translated(_SAME_ROUNDS)) == "add":
            return
        # A row that is left may be a round that is left, with another result.
        rest = Pairing(voided.rows, pairing.rounds)
        rest.by(lambda row: (row.day, row.players))
        if pairs or self.pairs:  # the file is known to hold some of the group's rounds
            rest.by(lambda row: row.day, Row.same_table)
        pairs |= rest.pairs
        self._link({row: stored[pk] for row, pk in pairs.items()}, imported=False)
        new_days, paired = {left[n].day for n in left if n not in pairs}, set(pairs.values())
        if others := sum(
            r.day in new_days and pk not in paired for pk, r in pairing.rounds.items()
        ):
            reading.warnings.append(
                ngettext(
                    "On the dates of the new rounds, the group has %(count)s round that this file "
                    "lacks. Check that no row is one of them with another result.",
                    "On the dates of the new rounds, the group has %(count)s rounds that this file "
                    "lacks. Check that no row is one of them with another result.",
                    others,
                )
                % {"count": figure(others)}
            )

    def _link(self, rounds: Mapping[int, Stored], *, imported: bool) -> None:
        for row, stored in rounds.items():
            self.pairs[row], self.links[row] = stored.pk, stored.uuid
            after = corrected(stored.round, self.rounds[row], self.reading.seats_assumed, imported)
            if after != stored.round:
                self.disagreements.append(Correction(row, stored, after))


def _as_last_taken(each: _Related, later: Sequence[_Related], rows: Sequence[Row]) -> _Related:
    """A file that differs in nearly every row is taken, row for row, as the same as the next one.

    But it may differ so only because it is many corrections behind. Then its own rows stand.
    """
    if each.kind not in _ALTERED:
        return each
    own = each.file.rows
    if following := next((one.file for one in later if one.kind not in _ALTERED), None):
        rows = following.rows
        if likeness(rows, own, following.source == each.file.source, False) not in _ALTERED:
            return each._replace(kind=Likeness.UNSURE)
    return each._replace(file=each.file._replace(rows=[*rows[: len(own)], *own[len(rows) :]]))


def _rounds_listed(copy: _Related, imported: Rows, files: Files) -> Rows:
    """The rounds that a file's rows stand for, in its order, including the rows that it skipped."""
    rows, rounds = copy.file.rows, dict(imported)
    pairing = Pairing(dict(enumerate(rows)), rounds)
    pairing.add(copy.pks.items())
    skipped = list(pairing.rows)
    pairing.by_result()
    pairs = pairing.pairs
    if pairing.rows:
        # Their rounds came from a file that is like that one, though not like the new one. Or an
        # import that added or corrected them has been undone since.
        for file in files():
            if likeness(rows, file.rows, file.source == copy.file.source, has_ids=False):
                rounds |= {
                    pk: file.rows[n] for n, pk in file.fetch_rounds().items() if pk not in rounds
                }
        own = set(copy.pks.values())
        free = {pk: row for pk, row in rounds.items() if pk not in own}
        found = pair_with_copy([rows[n] for n in skipped], free, {})
        pairs = copy.pks | {skipped[n]: pk for n, pk in found.items()}
    return {
        pairs.get(n, _UNDONE[n]): rounds[pairs[n]] if n in pairs else row
        for n, row in enumerate(rows)
    }


def _pair_with_standing(rows: Sequence[Row], listed: Rows, rounds: Rows) -> dict[int, int]:
    pairs = pair_with_copy(rows, listed, rounds)
    return {row: pk for row, pk in pairs.items() if pk not in _UNDONE}


def _tapped_question(rows: int, voided: int) -> str:
    alike = ngettext(
        "%(count)s row looks like a round that was logged by hand on the same date.",
        "%(count)s rows look like rounds that were logged by hand on the same dates.",
        rows,
    ) % {"count": figure(rows)}
    since = [
        ngettext(
            "That includes %(count)s round voided since.",
            "That includes %(count)s rounds voided since.",
            voided,
        )
        % {"count": figure(voided)}
    ] * bool(voided)
    return " ".join([alike, *since, gettext("Are they the same rounds?")])
