"""A row for each round, with names in it: the players, their order, the loser, the winner."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain, pairwise

from games.names import name_key
from games.standings import BadOutcome, Outcome
from games.transfer.sheets import words
from games.transfer.sheets.layouts import lines, names, notes, who_sat
from games.transfer.sheets.layouts.column_map import ColumnMap
from games.transfer.sheets.layouts.marks import Cells, Hints, Key, marked
from games.transfer.sheets.reading import Refused, quote
from games.transfer.sheets.table import Column, Row, share
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import ENDS, MARKS, NOBODY, Mark, Role, is_error, plain, token
from games.words import gettext as _
from games.words import gettext_noop, pgettext

_BEFORE_TAG = re.compile(r"^\D+(?=\d+$)|.* (?=\w$)")  # the 2 of "P2", or the B of "Player B"
_FIRST = {
    "winner": gettext_noop("The winner’s: the loser is last"),
    "loser": gettext_noop("The loser’s: the winner is last"),
}
_LOSERS = {
    "each": gettext_noop("One round for each loss"),
    "skip": gettext_noop("It is a mistake: leave it out"),
}


def read_named(sheet: ColumnMap) -> list[lines.Found]:
    reading, ends = sheet.reading, sheet.having(*ENDS)
    lists, orders, places = map(sheet.having, (Role.PLAYERS, Role.ORDER, Role.PLACE))
    used = [*lists, *orders, *places, *ends]
    ranked = bool(ends or orders or any(column.place for column in places))
    rows, scores = _rows_and_scores(sheet, used, ranked)
    only_others = not scores and _list_the_others(sheet, lists, ends)
    rows = rows if only_others else who_sat.with_lists_filled(sheet, rows)
    days = lines.dates_of(sheet, rows)
    if places:
        places = places if scores else _winner_first(sheet, rows, places)
        rows = notes.cleaned_order(sheet, rows, places)
    if only_others and not orders:
        rows = notes.cleaned_log(sheet, rows, lists if places else used)
    days = {at: day for at, day in days.items() if any(rows[at].cells[c.index] for c in used)}
    in_list = names.Splitter(rows, [*lists, *orders], ends)
    where = ", ".join(map(str, sheet.having(Role.SCORE) or used))
    key = Key(scores, Hints(True, points=True, where=where), reading) if scores else None
    always = [] if lists or orders or key else _regulars(sheet, rows, places)

    @cache
    def outcome_of(cells: Cells, marks: Cells, alone: bool) -> Outcome[str] | str:
        players = [reading.player(name) for c in lists for name in in_list(cells[c.index])]
        placed = [cells[column.index] for column in places]
        order = [cell.split(names.TIE) for cell in placed if cell]
        order += [tie for column in orders for tie in in_list.ties(cells[column.index])]
        order = [[reading.player(name) for name in tie] for tie in order]
        named = [name for tie in order for name in tie]
        if alone and len(players + named) < 2 and not always:
            return _("It is a title or a note: %(text)s.") % {
                "text": quote(next(filter(None, cells), ""))
            }
        if key:
            if len(marks) != len(players + named):
                raise BadOutcome(_("It does not have one score for each player."))
            return agreed(key.outcome(players + named, marks), cells, sheet)
        if only_others:
            ended = _ends(cells, (), sheet)
            players = list(dict.fromkeys(chain(always, named, *ended, players)))
        if places:
            if ranked and not placed[0]:
                raise BadOutcome(_("Its first place is empty."))
            has_loser = places[-1] in sheet.having(Role.LOSER) and bool(placed[-1])
            return _in_order(order, players if lists or always else (), has_loser)
        if named:
            if players and set(players) != set(named):
                raise BadOutcome(
                    pgettext(
                        "of a row", "Its order must name each of its players, and nobody else."
                    )
                )
            return agreed(_in_order(order, (), True), cells, sheet)
        return marked(players, *_ends(cells, players, sheet))

    kept = {column.index for column in used}

    def outcome_at(index: int) -> Outcome[str] | str:
        row = rows[index]
        cells = tuple([cell if at in kept else "" for at, cell in enumerate(row.cells)])
        return outcome_of(cells, scores[index] if key else (), len(row.filled) < 2)

    return lines.rounds_of(sheet, rows, days, outcome_at)


def _rows_and_scores(
    sheet: ColumnMap, used: Sequence[Column], ranked: bool
) -> tuple[list[Row], list[Cells]]:
    """A row for each round, and its scores if it is they that tell who lost."""
    if not used:
        raise Refused(
            _("No rounds were found: no column holds names, or has a name above its marks.")
        )
    sheet.refuse(Role.RESULT)
    rows = _one_round_each(sheet, _with_seats_named(sheet, lines.result_rows(sheet, used)))
    rows, scores = names.with_scores_apart(sheet, rows, used)
    places = sheet.having(Role.PLACE)
    if not sheet.having(Role.SCORE) and (ranked or (places and _in_order_already(sheet, scores))):
        scores = []
    if not (ranked or len(places) > 1 or scores):
        raise Refused(
            _("No column says who lost. Give one the role Loser or Winner, or head it so.")
        )
    return rows, scores


def _holds_several_rounds(sheet: ColumnMap) -> bool:
    """A row for each evening has a column for each round's loser, winner or order, and no other."""
    ends = sheet.having(*ENDS, Role.ORDER)
    shared = sheet.having(Role.PLAYERS) and all(column.word is Role.WINNER for column in ends)
    one_kind = len({sheet.roles[c] for c in sheet.having(*ENDS, Role.PLACE, Role.ORDER)}) == 1
    return len(ends) > 1 and one_kind and not shared


def _one_round_each(sheet: ColumnMap, rows: list[Row]) -> list[Row]:
    """An evening's rounds may have a column each, or their losers may share a cell."""
    ends = [column.index for column in sheet.having(*ENDS, Role.ORDER)]
    if _holds_several_rounds(sheet):
        sheet.reading.say(_("Each row holds several rounds, one in each column."))
        blank = dict.fromkeys(ends, "")
        cells = ((row, at, row.cells[at]) for row in rows for at in ends)
        rows = [r.changed(blank | {at: c}) for r, at, c in cells if MARKS.get(c) is not Mark.ABSENT]
    only_losers = sheet.having(*words.RESULTS, Role.ORDER) == sheet.having(Role.LOSER)
    return _one_loser_each(sheet, rows, ends) if only_losers else rows


def _one_loser_each(sheet: ColumnMap, rows: list[Row], ends: Sequence[int]) -> list[Row]:
    texts = Counter(cell for row in rows for at in ends if (cell := row.cells[at]))
    several = {c: n for c in texts if token(c) not in NOBODY and (n := names.each_time(c))[1:]}
    if not several:
        return rows
    slip = share(texts, several.get) <= 0.25 and all(len({*n}) == len(n) for n in several.values())
    text = _("What does a cell with several losers mean, such as %(text)s?") % {
        "text": quote(next(iter(several)))
    }
    each = (
        sheet.reading.require("losers", text, translated(_LOSERS), "skip" if slip else None)
        == "each"
    )
    rounds = []
    for row in rows:
        at = next((at for at in ends if row.cells[at] in several), None)
        if at is None:
            rounds.append(row)
        elif each:
            rounds += (row.changed({at: name}) for name in several[row.cells[at]])
        else:
            sheet.reading.fault(sheet.where(row), _("It has more than one loser."))
    return rounds


def _in_order_already(sheet: ColumnMap, scores: Sequence[Cells]) -> bool:
    """Do the scores beside the names fall along every row, or rise, if the person said "order"?"""
    rows = [[words.number(cell) or 0 for cell in cells] for cells in scores]
    steps = [b - a for row in rows for a, b in pairwise(row)]
    told = Role.PLACE in sheet.picked.values() and all(step >= 0 for step in steps)
    return (told or all(step <= 0 for step in steps)) and not sheet.reading.answer("numbers")


def _list_the_others(sheet: ColumnMap, lists: Sequence[Column], ends: Sequence[Column]) -> bool:
    """Do the lists leave out the winner and the loser, as "Also played" does?"""
    if all(column.others for column in lists):
        return True
    if not (len(lists) == 1 and ends and sheet.sample[2:]) or lists[0].word is Role.PLAYERS:
        return False
    rows = [(row.cells[ends[0].index], row.cells[lists[0].index]) for row in sheet.sample]
    return not any(names.names_in(end) & names.names_in(listed) for end, listed in rows)


def _regulars(sheet: ColumnMap, rows: Sequence[Row], places: Sequence[Column]) -> list[str]:
    """Those who sat in every round, where the rows name only its ends or a podium."""
    if places:  # a podium is mostly full, and short or ends in Loser
        placed = [[row.cells[column.index] for column in places] for row in rows]
        full = sum(map(all, placed)) > 0.6 * len(placed)
        podium = full and sheet.headers and (sheet.having(Role.LOSER) or len(places) <= 3)
        told = [n for cell in dict.fromkeys(chain(*placed)) if cell for n in cell.split(names.TIE)]
        return who_sat.regulars(sheet, told, len(places)) if podium else []
    ends = sheet.having(*ENDS)
    cells = dict.fromkeys(names.before_remark(row.cells[c.index]) for row in rows for c in ends)
    told = [n for c in cells if token(c) not in NOBODY and not is_error(c) for n in names.split(c)]
    return who_sat.regulars(sheet, told, 1 if _holds_several_rounds(sheet) else len(ends))


def _in_order(order: list[list[str]], table: Sequence[str], to_the_loser: bool) -> Outcome[str]:
    """The order may be only the podium of a larger table."""
    if len(order) > 2 and order[-1] == order[-2] and to_the_loser:
        order = order[:-1]  # the Loser column repeats the last place
    named = [name for tie in order for name in tie]
    if len(set(named)) < len(named):
        Outcome.of(named)  # refuses a name that comes twice
    if table and set(named) != set(table):
        Outcome.of(table, winners=named)  # refuses a name that did not sit
        rest = named[-1:] if to_the_loser else [name for name in table if name not in named]
        return Outcome.of(table, rest[0] if len(rest) == 1 else None, order[0] if order else ())
    return Outcome.from_places({name: place for place, tie in enumerate(order) for name in tie})


def _may_list_losers(sheet: ColumnMap, rows: Sequence[Row], places: Sequence[Column]) -> bool:
    """With one row to a date, a name may come twice in a row, or a title may speak of losers."""
    if len({row.when for row in rows if row.when}) < max(2, len(rows)):
        return False
    tables = ([c.casefold() for p in places if words.is_name(c := r.cells[p.index])] for r in rows)
    twice = any(len({*table}) < len(table) for table in tables)
    return twice or any(map(words.LOSERS.search, lines.remarks(sheet)))


def _winner_first(sheet: ColumnMap, rows: Sequence[Row], places: list[Column]) -> list[Column]:
    """All the columns of the order. It is in doubt if it is mirrored, or headed only by seats."""
    losers, winners = sheet.having(Role.LOSER), sheet.having(Role.WINNER)
    if not sheet.headers and _may_list_losers(sheet, rows, places):
        sheet.doubt(_("A row may be one round in finishing order, or an evening's losers."), places)
    ranks = [column.place or 0 for column in places]
    if all(ranks):
        bare = [column for column in places if re.fullmatch(r"#? ?\d+\.?", column.heading)]
        sheet.doubt(_("These headings may number places, or the rounds of an evening."), bare)
        places = [places[at] for at in sorted(range(len(places)), key=ranks.__getitem__)]
        return [*winners[: min(ranks) > 1], *places, *losers[:1]]
    first, last = places[0], places[-1]
    guess: str | None = "winner"
    if any(c.index < first.index for c in losers) or any(c.index > last.index for c in winners):
        guess = "loser"
    elif not (losers or winners or ranks[0] == 1) and (
        any(date.index > last.index for date in sheet.having(Role.DATE))
        or any(column.seat or column.word in words.LISTS for column in places)
        or first.values.total() < last.values.total() / 1.5
        or any(map(words.LOSING_FIRST.search, lines.remarks(sheet)))
    ):
        guess = None
    text = _("If the names are in finishing order, whose comes first in a row?")
    end = sheet.reading.require("first", text, translated(_FIRST), guess)
    sheet.reading.say(
        _("The first name in a row is the winner's.")
        if end == "winner"
        else _("The first name in a row is the loser's.")
    )
    return [*winners[:1], *places[:: 1 if end == "winner" else -1], *losers[:1]]


def _with_seats_named(sheet: ColumnMap, rows: list[Row]) -> list[Row]:
    """A Winner cell may point to a seat in place of a name, as 2, "Player 2" or W does."""
    seats = {column.letter: column for column in sheet.having(Role.PLAYERS)}
    options = {
        letter: _("The player in %(column)s") % {"column": seat} for letter, seat in seats.items()
    }
    options["draw"] = _("Nobody")
    for end in sheet.having(*ENDS) if len(seats) > 1 else ():
        pointed = {}
        for text in [text for text in end.common if token(text) not in NOBODY][:20]:
            same = _seats_meant(text, list(seats.values()), sheet.roles[end])
            key = f"seat:{end.letter}:{token(text)}"
            sign = same or len(text) == 1 or not (words.is_name(text) or is_error(text))
            seated = any(text in seat.values for seat in seats.values())
            if (sign or sheet.reading.answer(key)) and not seated:
                guess = same[0].letter if len(same) == 1 and "0" not in end.values else None
                question = _who_is_meant(text, end, sheet.roles[end])
                letter = sheet.reading.choose(key, question, options, guess)
                pointed[text] = seats.get(letter or "")
        for at, row in enumerate(rows if pointed else ()):
            if (text := row.cells[end.index]) in pointed:
                name = (row.cells[seat.index] or text) if (seat := pointed[text]) else "draw"
                rows[at] = row.changed({end.index: name})
    return rows


def _who_is_meant(text: str, column: Column, role: Role) -> str:
    if role is Role.LOSER:
        return _("Who is the loser where %(column)s has %(text)s?") % {
            "column": column,
            "text": quote(text),
        }
    return _("Who is the winner where %(column)s has %(text)s?") % {
        "column": column,
        "text": quote(text),
    }


def _seats_meant(text: str, seats: list[Column], role: Role) -> list[Column]:
    """Beside an opponent, W and L are said of the other seat."""
    mark, word = MARKS.get(token(text)), plain(token(text))
    if mark in (Mark.WON, Mark.LOST) and sorted(seat.others for seat in seats) == [False, True]:
        return [c for c in seats if c.others == ((mark is Mark.WON) != (role is Role.WINNER))]
    word = _BEFORE_TAG.sub("", word) if words.is_seat(text) else word
    headings = {seat: plain(seat.heading) for seat in seats if seat.heading}
    return [seat for seat, text in headings.items() if word in (text, _BEFORE_TAG.sub("", text))]


def agreed(told: Outcome[str] | str, cells: Sequence[str], sheet: ColumnMap) -> Outcome[str] | str:
    """One round from its marks, scores or order, and from its Loser or Winner column."""
    if isinstance(told, str):
        return told
    named = marked(told.players, *_ends(cells, told.players, sheet))
    if told.draw or named.draw:
        return named if told.draw else told
    if not told.resembles(named):
        raise BadOutcome(_("Its results and the name beside them disagree."))
    both = Outcome.of(told.players, told.loser or named.loser, told.winners or named.winners)
    return told if told.places else both


def _ends(cells: Sequence[str], players: Collection[str], sheet: ColumnMap) -> list[list[str]]:
    """Those whom the row's cells name as its losers, and as its winners."""
    people, known = {role: list[str]() for role in ENDS}, {name_key(name): name for name in players}
    for column in sheet.having(*ENDS):
        cell = cells[column.index]
        cell = cell if name_key(cell) in known else names.before_remark(cell)
        if name_key(cell) in known:
            people[sheet.roles[column]].append(known[name_key(cell)])
        elif token(cell) not in NOBODY:
            people[sheet.roles[column]] += map(sheet.reading.player, names.split(cell))
    return [list(dict.fromkeys(each)) for each in people.values()]
