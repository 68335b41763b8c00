"""The check that follows any guess, and knows nothing of layouts.

Is every filled cell accounted for? Do the players look like people? Is every round a real one?
If not, the person is shown their rows, with the roles to pick.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from games.transfer.sheets import words
from games.transfer.sheets.layouts.column_map import ColumnMap, Layout, examples
from games.transfer.sheets.layouts.lines import Found
from games.transfer.sheets.layouts.marks import fit, fits, mark_key
from games.transfer.sheets.layouts.names import cast_of, names_in
from games.transfer.sheets.reading import Reading, Refused, quote_all
from games.transfer.sheets.table import Column
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import ENDS, LISTS, RESULTS, Mark, Role, token
from games.words import figure, gettext, gettext_noop, ngettext

_READ = (*LISTS, *RESULTS, Role.ORDER)
_TIME = re.compile(r"[012]?\d:[0-5]\d(?::\d\d)?(?: ?[ap]m)?", re.I)
_MOST_STRANGE_MARKS = 5
_MOST_STRANGERS = 24
_DRAWS = {
    "yes": gettext_noop("They are draws"),
    "unused": gettext_noop("They are unused, or have no result: leave them out"),
}


def check_columns(sheet: ColumnMap) -> None:
    """Each column is used, or left out by the person, or plainly holds no names or results."""
    unused = [column for column in sheet.columns if column not in sheet.roles]
    guessed = [c for c in unused if c not in sheet.picked and c not in sheet.summary]
    strange = [column for column in guessed if not _is_plain(column, sheet)]
    players = sheet.having(Role.PLAYER)
    if players[1:] and not _head_people(players, sheet):
        headings = quote_all(column.heading for column in players)
        sheet.doubt(
            gettext("%(names)s do not look like players above their marks.") % {"names": headings},
            strange + players,
        )
    if not sheet.having(*_READ):
        sheet.doubt(gettext("The sheet does not say who lost, or gives no names."), strange)
    sheet.doubt(gettext("Some cells may hold names or results, but are not used."), strange)
    for column in unused:
        could_count = column.of_marks or column.share(words.looks_like_name) > 0.5
        unknown = column in guessed and bool(column.heading) and column.word in (None, *_READ)
        sheet.reading.leave_out(str(column), _what_it_holds(column), could_count and unknown)


def _what_it_holds(column: Column) -> str:
    return (
        gettext("It has cells like %(cells)s.") % {"cells": examples(column)}
        if column.values
        else gettext("It is empty.")
    )


def _is_plain(column: Column, sheet: ColumnMap) -> bool:
    """Is it plainly a date, a counter, a total or a note?"""
    players = sheet.having(Role.PLAYER)
    if not column.values:  # where a blank has played, this may be someone who never lost
        blank = sheet.reading.recall(mark_key("")) not in (None, Mark.ABSENT, Mark.SKIP)
        alone = len(players) == 1 and players[0].of_marks
        return not (blank or alone) or bool(column.word)
    if players[1:] and _could_be_a_player(column, players, sheet):
        return False
    if not column.numbers and column.share(_is_date_or_label) > 0.5:
        return True
    if not sheet.having(*_READ):
        return column.word is Role.ROUND
    if column.word is Role.TOTAL and sheet.having(*_READ) == sheet.having(Role.LOSER):
        return column.numbers_rows or not column.numbers  # or else a row may be several losses
    if column.word not in (None, *_READ):
        return True
    # Where headings say how each round ended, other figures and strangers' names change nothing.
    stated = {sheet.stated(c) for c in sheet.having(*RESULTS, Role.ORDER)} & {*RESULTS, Role.ORDER}
    if column.share(words.is_name) >= 0.5:
        return _is_note(column, sheet, listed=bool(stated and sheet.having(*LISTS)))
    if column.heading in {player.heading for player in players}:  # that player's running total
        return column.numbers == sorted(column.numbers)
    beside_winner = stated and (column.word or not column.numbers)
    return bool(stated - {Role.WINNER} or beside_winner) or column.counts_up


def _is_date_or_label(cell: str) -> bool:
    """Like "Fri", "21:30", "Total" or "Round 7"."""
    when = words.is_date(cell) or words.is_day(cell) or _TIME.fullmatch(cell)
    return bool(when) or words.is_counter(cell) or words.is_total(cell)


def _is_note(column: Column, sheet: ColumnMap, listed: bool) -> bool:
    """It has words, but not players' names. `listed` is whether other columns say who sat."""
    players = sheet.having(Role.PLAYER)
    known = {*cast_of(sheet.having(*_READ)), *(player.heading.casefold() for player in players)}
    if column.share(lambda cell: names_in(cell) & known) > 0.2:
        return listed and all(map(sheet.having, ENDS))
    rare = column.values.total() <= len(sheet.body) / 3
    if listed or (rare and (players[1:] or not column.heading)):
        return True
    mentions = column.share(lambda cell: known & {*cell.casefold().split()})
    names = column.share(lambda cell: all(map(_is_plain_name, names_in(cell))))
    return names <= 0.5 and (rare or mentions <= 0.5)


def _is_plain_name(text: str) -> bool:
    return words.may_be_name(text) and len(text.split()) < 3 and not words.is_remark(text)


def _could_be_a_player(column: Column, players: Sequence[Column], sheet: ColumnMap) -> bool:
    """Whatever its heading, it has the players' marks, and its rows are rounds with it too."""
    marks = {token(text) for player in players for text in player.common}
    with_it, without = fit(column, players, sheet.sample)
    beside = bool(column.heading) or any(abs(column.index - each.index) == 1 for each in players)
    alike = column.share(lambda cell: token(cell) in marks) > 0.8
    harmless = beside and alike and with_it == without and (with_it > 0 or not column.numbers)
    return with_it > without or harmless


def _head_people(players: Sequence[Column], sheet: ColumnMap) -> bool:
    """Not "Ann Team, Ann Score, Bo Team, Bo Score", and not above marks that are really names."""
    headings = [words.words_of(name) for name in words.names_over(c.heading for c in players)]
    counts = Counter(word for heading in headings for word in set(heading))
    shared = {word for word, count in counts.items() if count > 1}
    measures = {word for word in shared if word[2:] and words.role_of(word) not in (None, *LISTS)}
    crossed = all(heading[1:] and shared.issuperset(heading) for heading in headings)
    texts = sum((column.values for column in players), Counter[str]())
    marks = {mark_key(text) for text, count in texts.items() if count > 1 and words.is_name(text)}
    strange = [key for key in marks if not sheet.reading.recall(key)]
    return not (measures or crossed or len(strange) > _MOST_STRANGE_MARKS)


def checked_rounds(sheet: ColumnMap, found: list[Found]) -> list[Found]:
    """The rounds that are real, if their players look like people."""
    reading, used = sheet.reading, sheet.having(*_READ)
    sound = len(found) + len(reading.rounds)
    if len(reading.faults) > max(1, sound) and not reading.answer("partial"):
        sheet.doubt(
            gettext("Most rows make no sense as rounds. %(example)s")
            % {"example": reading.faults[0]},
            used,
        )
    outcomes = {each.outcome for each in found[:5000]}
    names = Counter(name for outcome in outcomes for name in outcome.players)
    named = sheet.having(*LISTS) or used
    if not _are_people(names, sheet.layout is Layout.GRID or {*named} <= {*sheet.picked}):
        text = gettext("The players would be %(names)s, which do not look like people.") % {
            "names": quote_all(names)
        }
        sheet.doubt(text, named)
        reading.confirm("people", text, gettext("Import them anyway?"))
    _check_top(sheet, used, names)
    spare = _spare(found, used)
    if spare and not are_draws([sheet.where(found[at].row) for at in sorted(spare)], reading):
        return [each for at, each in enumerate(found) if at not in spare]
    return found


def _check_top(sheet: ColumnMap, used: Sequence[Column], names: Collection[str]) -> None:
    """No round was taken for a title or for the header."""
    people = set(map(str.casefold, names))
    for row in sheet.table.rows[: sheet.table.rows.index(sheet.body[0])]:
        cells = [row.cells[column.index] for column in used]
        said = [names_in(row.cells[c.index]) for c in used if c.of_names and row.cells[c.index]]
        played = len(said) > len(used) / 2 and all(each & people for each in said)
        if sheet.layout is Layout.GRID:
            played = row not in sheet.headers and bool(row.filled[1:]) and fits(cells)
        if played and not sheet.reading.answer("header"):
            text = gettext("%(where)s may be a round. Which row is the header?") % {
                "where": sheet.where(row)
            }
            sheet.reading.reopen("header", text)
            sheet.reading.stop_if_asked()


def _are_people(names: Counter[str], numbers: bool) -> bool:
    """A few names that recur. `numbers` may be names too, where the sheet or the person says so."""
    odd = sum(not (words.may_be_name(name) or (numbers and len(name) < 9)) for name in names)
    stems = Counter(" ".join(filter(str.isalpha, name.split())) for name in names)
    twins = [count for stem, count in stems.items() if stem and count > 1]  # "1º Ann" and "2º Ann"
    odd += sum(twins) if twins[1:] else 0
    strangers = sum(count == 1 for count in names.values())
    return odd <= len(names) / 3 and strangers <= max(_MOST_STRANGERS, len(names) * 0.75)


def _spare(found: Sequence[Found], used: Sequence[Column]) -> Collection[int]:
    """Rounds with no loser or winner that may be rows made ready, and never played."""
    draws = {}
    for at, (row, _, outcome) in enumerate(found):
        marks = {token(row.cells[column.index]) for column in used} if outcome.draw else None
        if marks and marks.isdisjoint(words.DRAWS):
            draws[at] = marks - {""}
    if len(draws) > max(2, len(found) / 2):
        return draws
    end = len(found)
    while end - 1 in draws and len(draws[end - 1] - words.NOBODY) <= 1:
        end -= 1
    unticked = {at for at, marks in draws.items() if marks <= {*words.NO} - {"0"}}
    return unticked | {*range(end, len(found))}


def are_draws(places: Sequence[str], reading: Reading) -> bool:
    """Ask about rounds with no loser or winner, and report them if they are to be left out."""
    if more := len(places) - 1:
        text = ngettext(
            "%(where)s and %(count)s more name no loser or winner. Are such rounds draws, "
            "or unused?",
            "%(where)s and %(count)s more name no loser or winner. Are such rounds draws, "
            "or unused?",
            more,
        ) % {"where": places[0], "count": figure(more)}
    else:
        text = gettext("%(where)s names no loser or winner. Are such rounds draws, or unused?") % {
            "where": places[0]
        }
    if reading.require("draws", text, translated(_DRAWS)) == "yes":
        return True
    for where in places:
        reading.leave_out(where, gettext("It has no result."), matters=False)
    return False


def check_whole(reading: Reading) -> None:
    """When much of a file makes no sense, the part that does may be misread too."""
    faults, rounds = reading.faults, reading.rounds
    if not rounds and not reading.export:
        first = map(str, (faults or reading.left_out)[:1])
        raise Refused(" ".join([gettext("No rounds were found."), *first]))
    if len(faults) > max(1, len(rounds) / 2):
        text = gettext(
            "%(count)s of %(total)s rounds cannot be read, so the sheet may be misread. %(example)s"
        ) % {
            "count": figure(len(faults)),
            "total": figure(len(faults) + len(rounds)),
            "example": faults[0],
        }
        reading.confirm("partial", text, gettext("Import the rest anyway?"))
    if reading.excerpts and (draws := sum(each.outcome.draw for each in rounds)):
        reading.warnings.append(
            gettext("Rounds with no loser or winner, taken as draws: %(count)s.")
            % {"count": figure(draws)}
        )
