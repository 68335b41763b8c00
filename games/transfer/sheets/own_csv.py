"""The CSV that a group is exported as: a row for each round and a column for each player."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from games.limits import MAX_ROUNDS, MAX_TARGET, MAX_TITLE
from games.names import name_key, stored_name
from games.standings import MAX_TABLE, BadOutcome, Outcome
from games.standings.likely_terms import likely_terms
from games.transfer.sheets.dates import read_dates
from games.transfer.sheets.export_cells import Cell, unguard
from games.transfer.sheets.layouts.marks import marked
from games.transfer.sheets.reading import Reading, Refused, SheetRound, Title, quote, quote_all
from games.transfer.sheets.wording import row_label, translated
from games.words import figure, gettext, gettext_noop

OWN_HEADINGS = ("Round", "Date", "Championship")
OWN_START = ",".join(OWN_HEADINGS)

_ORDINALS = ["1st", "2nd", "3rd", *(f"{place}th" for place in range(4, MAX_TABLE + 1))]
IN_HEATS = " (at several tables)"  # ends such a championship's name
UNFINISHED, ENDED = "unfinished", "ended"  # the key of a question, and its guess
_WORDS = {"lost", "won", "played", "draw"}
_TITLES = {
    "fewest_losses": gettext_noop("Bring them back; where in doubt, as decided by fewest losses"),
    "first_to_wins": gettext_noop("Bring them back; where in doubt, as races to a number of wins"),
    "casual": gettext_noop("Import their rounds as casual ones"),
}


def own_rows(
    players: Sequence[str], rounds: Iterable[tuple[SheetRound, str]]
) -> Iterator[Sequence[Cell]]:
    """Each round comes with its championship's name. Results are words, so none is ambiguous."""
    yield [*OWN_HEADINGS, *players]
    for number, ((day, outcome), championship) in enumerate(rounds, 1):
        words = {player: _word(outcome, player) for player in outcome.players}
        yield [number, day.isoformat() if day else None, championship, *map(words.get, players)]


def _word(outcome: Outcome[str], player: str) -> str:
    if place := outcome.place(player):
        return _ORDINALS[place - 1]
    return "draw" if outcome.draw else outcome.result(player).value


def read_own(lines: Iterable[tuple[int, Sequence[str]]], reading: Reading) -> bool:
    """Read numbered rows, unless they hold something that `own_rows` would not write."""
    lines = iter(lines)
    header = next(lines, (0, ()))[1]
    names = [unguard(name) for name in header[3:]]
    if tuple(header[:3]) != OWN_HEADINGS or len(set(filter(name_key, names))) < len(names):
        return False
    outcome_of, rows = cache(lambda seats: _outcome(seats, names, reading)), []
    for number, cells in lines:
        if seats := tuple((seat, cell) for seat, cell in enumerate(cells[3:]) if cell):
            if (outcome := outcome_of(seats)) is None:
                return False
            rows.append((number, cells[1], unguard(cells[2]), outcome))
        if len(rows) > MAX_ROUNDS:
            raise Refused(
                gettext("A group holds at most %(limit)s rounds.") % {"limit": figure(MAX_ROUNDS)}
            )
    if not rows:
        return False
    reading.say(gettext("A group's rounds, as Palace exports them."))
    reading.roster = [reading.player(name) for name in names]
    days = read_dates([row[1] for row in rows], lambda index: row_label(rows[index][0]), reading)
    titles: dict[str, list[int]] = {}
    for index, day in days.items():
        number, _, title, outcome = rows[index]
        if isinstance(outcome, BadOutcome):
            reading.fault(row_label(number), outcome)
            continue
        if name_key(title):
            titles.setdefault(title, []).append(len(reading.rounds))
        reading.rounds.append(SheetRound(day, outcome))
    if titles:
        _bring_back(titles, reading)
    return True


def _outcome(
    seats: Sequence[tuple[int, str]], names: Sequence[str], reading: Reading
) -> Outcome[str] | BadOutcome | None:
    words = {word for _, word in seats}
    if seats[-1][0] >= len(names) or not (words <= _WORDS or words <= set(_ORDINALS)):
        return None
    reading.own_export = True  # before any name is read: "Jo" and "Jo." are two players here
    players = [reading.player(names[seat]) for seat, _ in seats]
    said = list(zip(players, (word for _, word in seats), strict=True))
    losers, winners = ([name for name, word in said if word == it] for it in ("lost", "won"))
    try:
        if words <= _WORDS:
            return marked(players, losers, winners)
        return Outcome.from_places({name: _ORDINALS.index(word) for name, word in said})
    except BadOutcome as error:
        return error


def _bring_back(titles: dict[str, list[int]], reading: Reading) -> None:
    """The file has their names and rounds, but not what the players agreed."""
    rule = reading.require(
        "championships", gettext("Championships"), translated(_TITLES), "fewest_losses"
    )
    if rule == "casual":
        return
    last = max(titles, key=lambda name: titles[name][-1])
    text = gettext("If %(name)s is still under way, to how many rounds or wins is it played?") % {
        "name": quote(last)
    }
    goal = reading.require(UNFINISHED, text, {}, ENDED)
    doubtful, unfit = [], []
    for name, indexes in titles.items():
        found = likely_terms([reading.rounds[index].outcome for index in indexes])
        if not found or name.endswith(IN_HEATS) or len(indexes) > MAX_TARGET:
            unfit.append(name)
            continue
        terms = min(found, key=lambda each: each.terms.rule != rule).terms
        if name == last and goal != ENDED:
            if goal not in map(str, range(terms.target, MAX_TARGET + 1)):
                raise Refused(
                    gettext("Give %(name)s a length from %(least)s to %(most)s.")
                    % {"name": quote(last), "least": terms.target, "most": figure(MAX_TARGET)}
                )
            terms = replace(terms, target=int(goal))
        reading.titles.append(Title(stored_name(name, MAX_TITLE), terms, indexes))
        doubtful += [name] * (len({each.champions for each in found}) > 1)
    warn = reading.warnings.append
    if goal == ENDED and last not in unfit:
        warn(
            gettext(
                "A CSV holds no terms, so %(name)s is taken to have ended. If not, correct the "
                "reading."
            )
            % {"name": quote(last)}
        )
    if unfit:
        warn(
            gettext(
                "A CSV cannot bring back %(names)s, so those rounds will be casual. The JSON "
                "export can."
            )
            % {"names": quote_all(unfit)}
        )
    if doubtful:
        warn(
            gettext(
                "Counting wins, not losses, gives other champions in %(names)s. Choose under "
                "Championships."
            )
            % {"names": quote_all(doubtful)}
        )
