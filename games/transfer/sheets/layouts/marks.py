"""What the marks and numbers beside players' names mean. Whatever could go two ways is asked."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from games.standings import MAX_TABLE, BadOutcome, Outcome
from games.transfer.sheets.reading import Reading, Refused, quote, quote_all
from games.transfer.sheets.table import Column, Row, share
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import MARKS, Mark, is_error, number, ordinal, token
from games.words import gettext, gettext_noop, pgettext

Cells = tuple[str, ...]

_MEANINGS = {
    Mark.LOST: gettext_noop("Lost the round"),
    Mark.WON: gettext_noop("Won the round"),
    Mark.PLAYED: gettext_noop("Played, and did not lose"),
    Mark.ABSENT: gettext_noop("Did not play"),
    Mark.SKIP: gettext_noop("Leave out the rounds that have it"),
}
_MEANINGS_TAKEN = {
    Mark.LOST: gettext_noop("%(mark)s: lost the round"),
    Mark.WON: gettext_noop("%(mark)s: won the round"),
    Mark.PLAYED: gettext_noop("%(mark)s: played, and did not lose"),
    Mark.ABSENT: gettext_noop("%(mark)s: did not play"),
    Mark.SKIP: gettext_noop("%(mark)s: leave out the rounds that have it"),
}
_RUNNING = {"running": gettext_noop("Each player's losses so far")}
_AS_PLACES = gettext_noop(
    "The numbers are read as places, so 1 won. If they are points, 1 may have lost."
)
_MOST_UNKNOWN = 30


class Hints(NamedTuple):
    """What the rest of the sheet suggests about its marks."""

    winning: bool = False  # it speaks of wins, so a 1 may not be the loser's
    points: bool = False
    places: bool | None = None  # not if it adds them up, or says that 1 is the loser
    presence: bool = False  # another column names the loser, so marks may only say who played
    columns: bool = False  # each player has a column, so a row can be a running total
    where: str = ""  # the columns that hold them, or with `columns`, their headings


class Key:
    """The meaning of every mark in a sheet."""

    def __init__(self, rows: Sequence[Cells], hints: Hints, reading: Reading) -> None:
        self.hints, self.reading = hints, reading
        self.rows = Counter(map(cache(lambda cells: tuple(map(token, cells))), rows))
        self.seen = dict.fromkeys(mark for marks in self.rows for mark in marks)
        told = all(mark_key(m) in reading.recalled for m in self.seen if number(m) is not None)
        self.answered = self._answered(reading.recall if told else reading.answer)
        self.meanings: dict[str, Mark | float] = {}
        self.numbers = self._what_numbers_are(rows)
        # What a 1 meant among marks says nothing about a 1 among places.
        if reading.recalled.get("numbers", (None, "marks"))[1] == self.numbers:
            self.answered = self._answered(reading.recall)
        if self.numbers != "running":
            self._settle_marks()

    def outcome(self, names: Sequence[str], cells: Cells) -> Outcome[str] | str:
        """The round, or why it was skipped. Raises `BadOutcome`."""
        said = []
        for name, cell in zip(names, cells, strict=True):
            meaning = self.meanings[token(cell)]
            if meaning is Mark.SKIP:
                return gettext("It has the mark %(text)s, which you chose to leave out.") % {
                    "text": quote(cell)
                }
            if meaning is not Mark.ABSENT and (name or cell):
                if not name:
                    raise BadOutcome(
                        gettext("The mark %(text)s has no player's name.") % {"text": quote(cell)}
                    )
                said.append((self.reading.player(name), meaning))
        table = Outcome.of(name for name, _ in said).players
        places = {name: meaning for name, meaning in said if not isinstance(meaning, Mark)}
        lost = [name for name, mark in said if mark is Mark.LOST or mark == len(table)]
        won = [name for name, mark in said if mark is Mark.WON or mark == 1]
        if self.numbers in ("high", "low") and 0 < len(places) < len(table):
            raise BadOutcome(gettext("Some of its players have no score."))
        if len(lost) == 1 and sorted(places.values()) == list(range(1, len(table))):
            places[lost[0]] = len(table)  # 1, 2, Last
        return self._from_numbers(places) if len(places) == len(table) else marked(table, lost, won)

    def _from_numbers(self, numbers: dict[str, float]) -> Outcome[str]:
        order = sorted(numbers.values(), reverse=self.numbers == "high")
        if self.numbers not in ("high", "low") and not is_ranking(order):
            shown = ", ".join(f"{place:g}" for place in order)
            raise BadOutcome(
                gettext("Its places are %(places)s, so one is missing or wrong.")
                % {"places": shown}
            )
        return Outcome.from_places({name: order.index(value) for name, value in numbers.items()})

    def _answered(self, answer_to: Callable[[str], str | None]) -> dict[str, str]:
        return {mark: answer for mark in self.seen if (answer := answer_to(mark_key(mark)))}

    def _what_numbers_are(self, in_order: Sequence[Cells]) -> str:
        values = {mark for mark in self.seen if number(mark) is not None} - self.answered.keys()
        if not values:
            return "marks"
        rows: Counter[tuple[float, ...]] = Counter()
        for marks, count in self.rows.items():
            if not values.isdisjoint(marks):
                rows[_places([mark for mark in marks if mark not in self.answered])] += count
        ranked = share(rows, is_ranking) >= 0.6 and share(rows, lambda r: r[-1] == len(r)) >= 0.4
        signs = share(rows, lambda row: set(row) <= {0, 1}) >= 0.5
        guess: str | None = None
        if self.hints.points or (self.hints.columns and _is_running(in_order)):
            pass
        elif signs and len(values) <= 6:
            guess = "places" if self.hints.places else "marks"
        elif ranked and (self.hints.places or (self.hints.places is None and rows.total() > 1)):
            guess = "places"  # but one row of 1, 3, 2 could as well be how often each has lost
        example = ", ".join(f"{value:g}" for value in max(rows, key=sum)[:MAX_TABLE])
        options = _kinds_of_number() | translated(_RUNNING if self.hints.columns else {})
        text = gettext("The numbers are") if guess else self._question_about(example)
        meant = self.reading.require("numbers", text, options, guess)
        if meant == "places" and not (self.hints.places or self.reading.answer("numbers")):
            self.reading.warn_of("numbers", gettext(_AS_PLACES))
        return meant

    def _question_about(self, numbers: str) -> str:
        where = self.hints.where
        if self.hints.columns:
            doubt = gettext(
                "Numbers like %(numbers)s under %(names)s may be points or running totals, "
                "rather than marks or places."
            ) % {"numbers": numbers, "names": where}
        elif where:
            doubt = gettext(
                "Numbers like %(numbers)s in %(columns)s may be points or running totals, "
                "rather than marks or places."
            ) % {"numbers": numbers, "columns": where}
        else:
            doubt = gettext(
                "Numbers like %(numbers)s may be points or running totals, rather than marks or"
                " places."
            ) % {"numbers": numbers}
        return " ".join(
            [
                doubt,
                gettext(
                    "What are they? Totals of several rounds cannot be imported: they do not say "
                    "who lost when."
                ),
            ]
        )

    def _settle_marks(self) -> None:
        values = {mark: self._value(mark) for mark in self.seen if mark not in self.answered}
        self.meanings |= {mark: value for mark, value in values.items() if value is not None}
        marks = [mark for mark in self.seen if mark not in self.meanings]
        guesses = self._guesses(marks)
        unknown = [mark for mark in marks if not guesses[mark] and mark not in self.answered]
        if len(unknown) > _MOST_UNKNOWN:
            raise Refused(
                gettext("Too many cells hold no marks: %(names)s. Check the columns.")
                % {"names": quote_all(unknown)}
            )
        options = {mark.value: gettext(label) for mark, label in _MEANINGS.items()}
        told = [_kinds_of_number()[self.numbers]] if self.meanings else []
        for mark in marks:
            text = _about_mark(mark, settled=bool(guesses[mark]) or mark in self.answered)
            if answer := self.reading.choose(mark_key(mark), text, options, guesses[mark]):
                self.meanings[mark] = Mark(answer)
                shown = quote(mark) if mark else pgettext("an empty cell", "Blank")
                told.append(gettext(_MEANINGS_TAKEN[Mark(answer)]) % {"mark": shown})
        if told:
            self.reading.say(". ".join(told) + ".")

    def _value(self, mark: str) -> float | None:
        place = self.numbers == "places" and mark.isdecimal() and 1 <= (number(mark) or 0) <= 99
        return number(mark) if place or self.numbers in ("high", "low") else ordinal(mark) or None

    def _guesses(self, marks: list[str]) -> dict[str, Mark | None]:
        guesses = {mark: MARKS.get(mark) for mark in marks}
        larger = share(self.rows, lambda row: any((number(mark) or 0) > 1 for mark in row))
        if self.numbers == "marks" and larger <= 0.5:
            guesses |= {m: guess for m, guess in self._sign_guesses().items() if m in guesses}
        meant = {mark: self.answered.get(mark, guesses[mark]) for mark in marks}
        absent = {mark for mark in marks if meant[mark] == Mark.ABSENT}
        alone = share(self.rows, lambda row: sum(mark not in absent for mark in row) < 2)
        # Where only the loser is marked, or only the loser and the winner, a blank may have played.
        ends_only = not self.meanings and set(meant.values()) == {Mark.LOST, Mark.WON, Mark.ABSENT}
        pairs = share(self.rows, lambda row: sum(mark not in absent for mark in row) <= 2)
        if alone > 0.5 or (ends_only and pairs == 1):
            guesses |= dict.fromkeys(absent)
        return guesses

    def _sign_guesses(self) -> dict[str, Mark | None]:
        """1, 0, x, o and p mean nothing by themselves, only by what stands beside them."""
        known, sign = set(map(MARKS.get, self.seen)), "1" if "1" in self.seen else "x"
        played: dict[str, Mark | None] = dict.fromkeys("0o", Mark.PLAYED)
        if Mark.LOST in known:
            others = Mark.PLAYED in known or {*"0op"} & self.seen.keys()
            tied = share(self.rows, lambda row: [*map(MARKS.get, row)].count(Mark.WON) > 1)
            usual = share(self.rows, lambda row: "x" in row) >= 0.5 and not (tied or others)
            return played | {"p": Mark.PLAYED, "x": Mark.PLAYED if usual else None}
        if share(self.rows, lambda row: row.count(sign) > 1) > 0.4:
            return {sign: Mark.PLAYED if self.hints.presence else None}
        doubt = self.hints.winning or self.hints.presence or Mark.WON in known
        doubt |= self.answered.get("0") == Mark.LOST
        return played | {sign: None if doubt else Mark.LOST}


def _kinds_of_number() -> dict[str, str]:
    return {
        "marks": pgettext("the numbers are", "Marks, such as 1 for the loser"),
        "places": pgettext("the numbers are", "Finishing places: 1 is the winner"),
        "high": pgettext("the numbers are", "Points in one round: the fewest loses"),
        "low": pgettext("the numbers are", "Points in one round: the most loses"),
    }


def _about_mark(mark: str, settled: bool) -> str:
    if not mark:
        return gettext("A blank cell") if settled else gettext("What does a blank cell mean?")
    return (
        gettext("The mark %(mark)s") % {"mark": quote(mark)}
        if settled
        else gettext("What does the mark %(mark)s mean?") % {"mark": quote(mark)}
    )


def marked(table: Sequence[str], lost: Sequence[str], won: Sequence[str]) -> Outcome[str]:
    """Several may be called losers only where that means all but the winners."""
    if len(lost) > 1 and not (won and {*won, *lost} == set(table)):
        raise BadOutcome(
            gettext("It has more than one loser: %(names)s.") % {"names": quote_all(lost)}
        )
    return Outcome.of(table, lost[0] if len(lost) == 1 else None, won)


def mark_key(mark: str) -> str:
    return f"mark:{token(mark) or 'blank'}"


def is_ranking(places: Sequence[float]) -> bool:
    """Sorted places with none missing: 1, 2, 2, 4 or 1, 2, 2, 3, or 1, 2, 4, 4 for a tied last."""
    return places[0] == 1 and all(
        place in (before, before + 1, position) or place == len(places) == places[-2]
        for position, (before, place) in enumerate(pairwise(places), 2)
    )


def _places(marks: Sequence[str]) -> tuple[float, ...]:
    """A row's figures and ordinals in order, with Last as the number of its players."""
    marks = [mark for mark in marks if MARKS.get(mark) is not Mark.ABSENT]
    said = {mark: len(marks) for mark in marks if MARKS.get(mark) is Mark.LOST}
    places = (said.get(mark) or ordinal(mark) or number(mark) for mark in marks)
    return tuple(sorted(place for place in places if place is not None))


def is_usual(cell: str) -> bool:
    """Is it a mark in any sheet that has it?"""
    return token(cell) in _USUAL or bool(ordinal(token(cell))) or is_error(cell)


def fits(cells: Iterable[str]) -> bool:
    """Is this plainly one round: whole places, or known marks with one loser or one winner?"""
    marks = [mark for mark in map(token, cells) if MARKS.get(mark) is not Mark.ABSENT]
    if len(marks) > 1 and _places(marks) == tuple(range(1, len(marks) + 1)):
        return True
    meanings = [_USUAL.get(mark) for mark in marks]
    lost = meanings.count(Mark.LOST) or meanings.count(Mark.WON) or sum(map(marks.count, "x✓✔✅"))
    return None not in meanings and lost == 1


def fit(column: Column, players: Sequence[Column], rows: Sequence[Row]) -> tuple[float, float]:
    """Of the rows that use this column, how many are plainly a round with it, and without it."""
    others = [other.index for other in players if other is not column]
    with_it = without = count = 0
    for row in rows[: 20_000 // (len(others) + 1)]:
        if own := row.cells[column.index]:
            cells = [cell for index in others if (cell := row.cells[index])]
            with_it += (fitting := fits([*cells, own]))
            without += fits(cells)
            count += bool(cells) or fitting
    return with_it / (count or 1), without / (count or 1)


_USUAL = MARKS | {"1": Mark.LOST} | dict.fromkeys("0xop✓✔✅", Mark.PLAYED)


def _steps(rows: Sequence[Cells]) -> Iterator[dict[int, float]]:
    """For each row, by how much its numbers exceed the last ones in their columns."""
    totals: dict[int, float] = {}
    for cells in rows:
        now = {at: n for at, cell in enumerate(cells) if (n := number(token(cell))) is not None}
        yield {at: value - totals.get(at, 0) for at, value in now.items()}
        totals |= now


def _is_running(rows: Sequence[Cells]) -> bool:
    """Does no column ever fall, while the whole keeps rising?"""
    rising = all(step >= 0 for steps in _steps(rows) for step in steps.values())
    rises = sum(any(steps.values()) for steps in _steps(rows)) if rising else 0
    last = sum(number(token(cell)) or 0 for cell in rows[-1])
    return last > 1 and rises >= max(2, len(rows) * 0.6)


def as_marks(rows: Sequence[Cells]) -> Iterator[Cells]:
    """Running totals of losses, as a word for each player in each round."""
    for cells, steps in zip(rows, _steps(rows), strict=True):
        if not set(steps.values()) <= {0, 1}:
            raise Refused(
                gettext("Totals jump at %(names)s, so they do not say who lost when.")
                % {"names": quote_all(cells)}
            )
        marks = {at: Mark.LOST.value if step else Mark.PLAYED.value for at, step in steps.items()}
        yield tuple(marks.get(at, cell) for at, cell in enumerate(cells))
