"""Reading the JSON export of a whole group, trusting nothing in it."""

import base64
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, TypeVar
from uuid import UUID

from games import limits as table_limits
from games.engine import Rules
from games.names import clean_name, name_key
from games.sheets import limits
from games.sheets.memory import Memory
from games.sheets.reading import Reading, Refused, SheetRound, quote
from games.standings import MAX_TABLE, MIN_TABLE, Outcome, Rule, Ties

FAMILY = "palace-group/"
FORMAT = f"{FAMILY}1"

Fields = dict[str, Any]  # named as in the model that they are for
T = TypeVar("T")
_TABLE_SIZES = table_limits.SMALLEST_TABLE_SIZE, table_limits.LARGEST_TABLE_SIZE


@dataclass(frozen=True, slots=True)
class ExportedRound:
    """Its session, championship, table and import are indexes into the export's lists."""

    id: UUID
    outcome: Outcome[str]
    session: int
    championship: int | None
    batch: int | None
    playoff: bool
    voided: bool
    played_at: datetime | None
    placed_at: datetime | None = None
    table: int | None = None


@dataclass(frozen=True)
class GroupExport:
    group: Fields
    current: int | None
    players: list[Fields]
    championships: list[Fields]
    sessions: list[Fields]
    imports: list[Fields]
    rounds: list[ExportedRound]
    changes: list[Fields]
    tables: list[Fields] = field(default_factory=list)
    present: list[list[str]] = field(default_factory=list)  # at each championship
    seasons: list[Fields] = field(default_factory=list)


def is_group_export(document: object) -> bool:
    return isinstance(document, dict) and str(document.get("format")).startswith(FAMILY)


def read_group_export(document: Fields, reading: Reading) -> None:
    """Its standing rounds are also given as any sheet's are, in the order they were played."""
    export = reading.export = _parse(document)
    reading.own_export = True
    reading.say(f"The export of the whole group {quote(export.group['name'])}.")
    standing = [each for each in export.rounds if not each.voided]
    if voided := len(export.rounds) - len(standing):
        reading.say(f"Voided rounds, which do not count: {voided:,}.")

    def when(each: ExportedRound) -> tuple[str, float, float]:
        session = export.sessions[each.session]
        moments = (session["first_at"], each.played_at or each.placed_at)
        first, own = (at.timestamp() if at else 0 for at in moments)
        return str(session["date"] or ""), first, own

    reading.rounds += (
        SheetRound(export.sessions[each.session]["date"], each.outcome)
        for each in sorted(standing, key=when)
    )


class _Object:
    """A JSON object that can say where in the file it is."""

    def __init__(self, fields: object, where: str) -> None:
        if not isinstance(fields, dict):
            raise Refused(f"The export is damaged: {where} must be an object.")
        self.fields, self.where = fields, where

    def get(self, key: str, kind: type, convert: Callable[[Any], T]) -> T:
        value = self.fields.get(key)
        try:
            if type(value) is not kind:
                raise ValueError("it is missing" if value is None else "it has the wrong type")
            return convert(value)
        except (ValueError, OverflowError) as error:
            raise self.damaged(key, str(error)) from None

    def maybe(self, key: str, kind: type, convert: Callable[[Any], T]) -> T | None:
        return None if self.fields.get(key) is None else self.get(key, kind, convert)

    def flag(self, key: str) -> bool:
        return bool(self.maybe(key, bool, bool))

    def each(self, key: str, most: int) -> Iterator["_Object"]:
        items = self.get(key, list, list)
        if len(items) > most:
            raise Refused(f"The export has {len(items):,} {key}; a group holds at most {most:,}.")
        return (_Object(item, f"{key}[{index}]") for index, item in enumerate(items))

    def any(self, key: str, most: int) -> Iterator["_Object"]:
        """As `each`, for a list that may be left out."""
        return self.each(key, most) if key in self.fields else iter(())

    def damaged(self, key: str, why: str) -> Refused:
        why = why[:200].rstrip(".").encode(errors="replace").decode()
        return Refused(f"The export is damaged at “{key}” in {self.where}: {why}.")


def _parse(document: Fields) -> GroupExport:
    if document["format"] != FORMAT:
        raise Refused(
            f"The export has the format {quote(document['format'])}, and this version of Palace "
            f"reads “{FORMAT}”. Upgrade Palace to restore it."
        )
    root = _Object(document, "the file")
    group = _Object(document.get("group"), "group")
    players = [_player(each) for each in root.each("players", table_limits.MAX_PLAYERS)]
    titles = [_title(each) for each in root.each("championships", table_limits.MAX_CHAMPIONSHIPS)]
    sessions = [_session(each) for each in root.each("sessions", table_limits.MAX_ROUNDS)]
    names = {player["name"] for player in players}
    imports = [_import(each, names) for each in root.each("imports", limits.MAX_IMPORTS)]
    tables = [_table(each, titles, names) for each in root.any("tables", table_limits.MAX_ROUNDS)]
    present = [
        each.maybe("present", list, _people(names, 0, table_limits.MAX_PRESENT)) or []
        for each in root.each("championships", len(titles))
    ]
    seasons = [_season(each) for each in root.any("seasons", table_limits.MAX_SEASONS)]
    outcomes: dict[str, Outcome[str]] = {}
    rounds = [
        ExportedRound(
            id=each.get("id", str, UUID),
            outcome=_outcome(each, names, outcomes),
            session=each.get("session", int, _index_in(sessions)),
            championship=each.maybe("championship", int, _index_in(titles)),
            batch=each.maybe("import", int, _index_in(imports)),
            playoff=each.flag("playoff"),
            voided=each.flag("voided"),
            played_at=each.maybe("played_at", str, _moment),
            placed_at=each.maybe("placed_at", str, _moment),
            table=each.maybe("table", int, _index_in(tables)),
        )
        for each in root.each("rounds", table_limits.MAX_ROUNDS)
    ]
    changes = [_change(each, rounds) for each in root.each("changes", table_limits.MAX_CHANGES)]
    _distinct("player's name", [name_key(player["name"]) for player in players])
    _distinct("championship's number", [title["number"] for title in titles])
    ids = [each["id"] for each in (*titles, *tables, *seasons, *sessions, *imports)]
    _distinct("id", [*ids, *(each["uuid"] for each in players), *(each.id for each in rounds)])
    fields = {
        "name": group.get("name", str, _title_text),
        "time_zone": group.get("time_zone", str, _text(64)),
        "house_rules": group.maybe("house_rules", dict, _rules),
        "house_notes": group.maybe("house_notes", str, _text(table_limits.MAX_HOUSE_NOTES)) or "",
        "loser_title": group.maybe("loser_title", str, _loser_title) or table_limits.LOSER_TITLE,
        "created_at": group.get("created_at", str, _moment),
    }
    current = group.maybe("current", int, _index_in(titles))
    return GroupExport(
        fields,
        current,
        players,
        titles,
        sessions,
        imports,
        rounds,
        changes,
        tables,
        present,
        seasons,
    )


def _player(each: _Object) -> Fields:
    return {
        "uuid": each.get("id", str, UUID),
        "name": each.get("name", str, clean_name),
        "seated": each.flag("seated"),
        "archived": each.flag("archived"),
    }


def _title(each: _Object) -> Fields:
    return {
        "id": each.get("id", str, UUID),
        "number": each.get("number", int, _between(1, table_limits.MAX_CHAMPIONSHIPS)),
        "name": each.get("name", str, lambda name: name and _title_text(name)),
        "rule": each.get("rule", str, Rule).value,
        "target": each.get("target", int, _between(1, table_limits.MAX_TARGET)),
        "ties": each.get("ties", str, Ties).value,
        "table_size": each.maybe("table_size", int, _between(*_TABLE_SIZES)),
        "rules": each.get("rules", dict, _rules),
        "created_at": each.get("created_at", str, _moment),
    } | ({"as_logged": each.flag("as_logged")} if "as_logged" in each.fields else {})


def _table(each: _Object, titles: Sequence[Fields], names: set[str]) -> Fields:
    return {
        "id": each.get("id", str, UUID),
        "championship": each.get("championship", int, _index_in(titles)),
        "heat": each.get("heat", int, _between(1, table_limits.MAX_ROUNDS)),
        "number": each.get("number", int, _between(1, table_limits.MAX_PRESENT)),
        "playoff": each.flag("playoff"),
        "players": each.get("players", list, _people(names, MIN_TABLE, MAX_TABLE)),
    }


def _people(names: set[str], fewest: int, most: int) -> Callable[[list[object]], list[str]]:
    def check(given: list[object]) -> list[str]:
        if not fewest <= len(given) <= most:
            raise ValueError(f"it must hold {fewest} to {most} names")
        return [_one_of(names, name) for name in given]

    return check


def _season(each: _Object) -> Fields:
    since, until = each.get("since", str, _day), each.get("until", str, _day)
    if since > until:
        raise each.damaged("until", "the season ends before it starts")
    name = each.get("name", str, _title_text)
    return {"id": each.get("id", str, UUID), "name": name, "since": since, "until": until}


def _session(each: _Object) -> Fields:
    first, last = each.maybe("first_at", str, _moment), each.maybe("last_at", str, _moment)
    if (first is None) != (last is None):
        raise each.damaged("first_at", "it must be given together with “last_at”")
    day = each.maybe("date", str, _day)
    return {"id": each.get("id", str, UUID), "date": day, "first_at": first, "last_at": last}


def _import(each: _Object, names: set[str]) -> Fields:
    def memory(text: str) -> bytes:
        packed = base64.b64decode(text, validate=True)
        Memory.unpack(packed)
        return packed

    def players(given: Fields) -> dict[str, str]:
        return {_text(1000)(key): _one_of(names, name) for key, name in given.items()}

    return {
        "id": each.get("id", str, UUID),
        "source": each.get("source", str, _text(limits.MAX_SOURCE)),
        "by": each.get("by", str, _text(150)),
        "at": each.get("at", str, _moment),
        "added": each.get("added", int, _between(0, table_limits.MAX_ROUNDS)),
        "players": each.get("players", dict, players),
        "newcomers": each.get("newcomers", list, lambda all_: [_one_of(names, n) for n in all_]),
        "memory": each.get("memory", str, memory),
        "maps": [_map(kept) for kept in each.each("maps", 50)] if "maps" in each.fields else [],
    }


def _map(each: _Object) -> Fields:
    def answers(given: Fields) -> Fields:
        if not all(type(pair) is list and len(pair) == 2 for pair in given.values()):
            raise ValueError("each must be a guess and an answer")
        return {text(key): [guess and text(guess), text(to)] for key, (guess, to) in given.items()}

    def text(given: object) -> str:
        return _text(2 * limits.MAX_CELL_LENGTH)(str(given))

    return {
        "first": each.get("first", str, text),
        "headings": each.get("headings", dict, lambda d: {text(k): text(v) for k, v in d.items()}),
        "answers": each.get("answers", dict, answers),
    }


def _change(each: _Object, rounds: Sequence[ExportedRound]) -> Fields:
    return {
        "round": each.maybe("round", int, _index_in(rounds)),
        "text": each.get("text", str, _text(10_000)),
        "by": each.get("by", str, _text(150)),
        "at": each.get("at", str, _moment),
    }


def _outcome(each: _Object, names: set[str], known: dict[str, Outcome[str]]) -> Outcome[str]:
    key = repr([each.fields.get(part) for part in ("players", "loser", "winners", "places")])
    if key in known:
        return known[key]

    def people(given: list[object]) -> list[str]:
        return [_one_of(names, name) for name in given]

    loser = each.maybe("loser", str, lambda name: _one_of(names, name))
    winners = each.maybe("winners", list, people) or ()
    named = each.get("players", list, lambda given: Outcome.of(people(given), loser, winners))

    def placed(places: list[Any]) -> Outcome[str]:
        if len(places) != len(named.players) or not all(type(place) is int for place in places):
            raise ValueError("it must hold a whole number for each player")
        outcome = Outcome.from_places(dict(zip(named.players, places, strict=True)))
        if (outcome.loser, set(outcome.winners)) != (named.loser, set(named.winners)):
            raise ValueError("it disagrees with the loser or the winners")
        return outcome

    known[key] = each.maybe("places", list, placed) or named
    return known[key]


def _one_of(names: set[str], name: object) -> str:
    if not isinstance(name, str) or clean_name(name) not in names:
        raise ValueError(f"{quote(str(name))} is not among the group's players")
    return clean_name(name)


def _distinct(what: str, values: Sequence[object]) -> None:
    if len(set(values)) < len(values):
        raise Refused(f"The export is damaged: the same {what} is used twice.")


def _between(low: int, high: int) -> Callable[[int], int]:
    def check(value: int) -> int:
        if not low <= value <= high:
            raise ValueError(f"it must be from {low} to {high:,}")
        return value

    return check


def _index_in(items: Sequence[object]) -> Callable[[int], int]:
    return _between(0, len(items) - 1)


def _text(most: int) -> Callable[[str], str]:
    def check(text: str) -> str:
        if len(text) > most or "\0" in text:
            raise ValueError(f"it must be text of at most {most:,} characters")
        return text.encode().decode()  # refuses half of a surrogate pair

    return check


def _title_text(text: str) -> str:
    return clean_name(text, table_limits.MAX_TITLE)


def _loser_title(text: str) -> str:
    return clean_name(text, table_limits.MAX_LOSER_TITLE)


def _rules(fields: Fields) -> Fields:
    return Rules.from_dict(fields).to_dict()


def _day(text: str) -> date:
    day = date.fromisoformat(text)
    _between(table_limits.EARLIEST_DATE.year, 9000)(day.year)
    return day


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError("the time has no UTC offset")
    _between(table_limits.EARLIEST_DATE.year - 1, 9000)(moment.year)
    return moment
