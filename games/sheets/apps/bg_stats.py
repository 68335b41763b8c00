"""The JSON export of the BG Stats app."""

from collections import Counter
from typing import Any

from games.names import name_key
from games.sheets.apps.plays import Play, Seat, read_plays
from games.sheets.reading import Reading, Refused, quote

# Nothing else is read, so nothing else is kept: `userInfo` holds the owner's account details.
_NEEDED = {
    "games": ("id", "name"),
    "players": ("id", "name", "isAnonymous"),
    "plays": ("gameRefId", "playDate", "playDateYmd", "ignored", "playerScores"),
}


def is_bg_stats(document: object) -> bool:
    return isinstance(document, dict) and "plays" in document


def needed_parts(document: dict[str, Any]) -> dict[str, Any]:
    return {
        part: [{key: each.get(key) for key in keys} for each in _objects(document, part)]
        for part, keys in _NEEDED.items()
    }


def read_bg_stats(document: dict[str, Any], reading: Reading) -> None:
    reading.say("A BG Stats export.")
    games = {_text(game.get("id")): _text(game.get("name")) for game in _objects(document, "games")}
    people = _people(_objects(document, "players"))
    plays = []
    for number, play in enumerate(_objects(document, "plays"), 1):
        where = f"Play {number}"
        game = _text(play.get("gameRefId"))
        scores = _objects(play, "playerScores") if play.get("playerScores") else []
        seats = [_seat(score, people, where) for score in scores]
        ignored = "It is marked as ignored." if _flag(play.get("ignored"), where) else ""
        name = games.get(game) or f"Unnamed game {game}"
        when = _text(play.get("playDate") or play.get("playDateYmd"))
        plays.append(Play(where, name, when, seats, ignored))
    read_plays(plays, reading)


def _people(players: list[dict[str, Any]]) -> dict[str, Seat]:
    """The app lets two people have one name, and they must not become one player."""
    seen: Counter[str] = Counter()
    people = {}
    for player in players:
        name = _text(player.get("name"))
        seen[name_key(name)] += 1
        if name and seen[name_key(name)] > 1:
            name = f"{name} ({seen[name_key(name)]})"
        anonymous = _flag(player.get("isAnonymous"), f"Player {quote(name)}")
        people[_text(player.get("id"))] = Seat(name, False, anonymous=anonymous)
    return people


def _seat(score: dict[str, Any], people: dict[str, Seat], where: str) -> Seat:
    person = people.get(_text(score.get("playerRefId")), Seat("", False))
    rank = _text(score.get("rank")) or "0"
    if not (rank.isdecimal() and len(rank) < 5):
        raise Refused(f"{where} has the rank {quote(rank)}, which is not a place.")
    return Seat(person.name, _flag(score.get("winner"), where), int(rank) or None, person.anonymous)


def _objects(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = parent.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Refused(f"This is not a whole BG Stats export: “{key}” must be a list of objects.")
    return items


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)[:200].strip()
    return text.replace("\0", "").encode(errors="replace").decode()


def _flag(value: object, where: str) -> bool:
    word = _text(value).lower()
    if word not in ("true", "1", "false", "0", ""):
        raise Refused(f"{where} has {quote(word)} where true or false belongs.")
    return word in ("true", "1")
