"""The JSON export of the BG Stats app."""

import re
from collections import Counter
from typing import Any

from games.names import name_key
from games.transfer.sheets.apps.plays import Participant, Play, play_label, read_plays
from games.transfer.sheets.reading import Reading, Refused, quote
from games.words import gettext as _
from games.words import pgettext

# Nothing else is read, so nothing else is kept: `userInfo` holds the owner's account details.
_NEEDED = {
    "games": "id name highestWins noPoints",
    "players": "id name isAnonymous",
    "plays": "uuid gameRefId playDate playDateYmd ignored scoringSetting playerScores",
}
# A play may overrule its game: the highest score wins, the lowest does, or there are no points.
_SIGNS = {"1": -1, "2": 1, "3": 0}
_SUM = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[-+]\d+(?:\.\d+)?)*")


def needed_parts(document: dict[str, Any]) -> dict[str, Any]:
    return {
        part: [{key: each.get(key) for key in keys.split()} for each in _objects(document, part)]
        for part, keys in _NEEDED.items()
    }


def read_bg_stats(document: dict[str, Any], reading: Reading) -> None:
    reading.say(_("A BG Stats export."))
    games = {_text(game.get("id")): game for game in _objects(document, "games")}
    signs: dict[str, int] = {}
    people = _people(_objects(document, "players"))
    plays, label = [], play_label()
    for number, play in enumerate(_objects(document, "plays"), 1):
        where = label % {"number": number}
        key = _text(play.get("gameRefId"))
        game = games.get(key, {})
        scores = _objects(play, "playerScores") if play.get("playerScores") else []
        if key not in signs:
            signs[key] = _sign(game)
        sign = _SIGNS.get(_text(play.get("scoringSetting")), signs[key])
        seats = [_seat(score, people, sign, where) for score in scores]
        ignored = _("It is marked as ignored.") if _flag(play.get("ignored"), where) else ""
        name = _text(game.get("name")) or f"Unnamed game {key}"  # an answer, so always English
        when = _text(play.get("playDate") or play.get("playDateYmd"))
        uuid = _text(play.get("uuid")).lower()
        plays.append(Play(where, name, when, seats, ignored, id=uuid and f"bgstats:{uuid}"))
    read_plays(plays, reading)


def _sign(game: dict[str, Any]) -> int:
    """What to multiply a score by so that the lowest wins. By default, the app's highest does."""
    where = pgettext("which board game", "Game %(name)s") % {"name": quote(_text(game.get("name")))}
    if _flag(game.get("noPoints"), where):
        return 0
    return -1 if game.get("highestWins") is None or _flag(game["highestWins"], where) else 1


def _people(players: list[dict[str, Any]]) -> dict[str, Participant]:
    """The app lets two people have one name, and they must not become one player."""
    seen: Counter[str] = Counter()
    people = {}
    for player in players:
        name = _text(player.get("name"))
        seen[name_key(name)] += 1
        if name and seen[name_key(name)] > 1:
            name = f"{name} ({seen[name_key(name)]})"
        anonymous = _flag(player.get("isAnonymous"), _("Player %(name)s") % {"name": quote(name)})
        people[_text(player.get("id"))] = Participant(name, False, anonymous=anonymous)
    return people


def _seat(
    score: dict[str, Any], people: dict[str, Participant], sign: int, where: str
) -> Participant:
    person = people.get(_text(score.get("playerRefId")), Participant("", False))
    rank = _text(score.get("rank")) or "0"
    if not (rank.isdecimal() and len(rank) < 5):
        raise Refused(
            _("%(where)s has the rank %(text)s, which is not a place.")
            % {"where": where, "text": quote(rank)}
        )
    points = _text(score.get("score")).replace(" ", "").replace(",", ".")
    if sign and _SUM.fullmatch(points):  # the app keeps a score as it was typed, such as 12+5
        total = sum(map(float, re.findall(r"[-+]?[\d.]+", points)))
        person = person._replace(score=sign * round(total, 6))
    return person._replace(won=_flag(score.get("winner"), where), rank=int(rank) or None)


def _objects(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = parent.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Refused(
            _("This is not a whole BG Stats export: “%(field)s” must be a list of objects.")
            % {"field": key}
        )
    return items


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)[:200].strip()
    return text.replace("\0", "").encode(errors="replace").decode()


def _flag(value: object, where: str) -> bool:
    word = _text(value).lower()
    if word not in ("true", "1", "false", "0", ""):
        raise Refused(
            _("%(where)s has %(text)s where true or false belongs.")
            % {"where": where, "text": quote(word)}
        )
    return word in ("true", "1")
