"""Game records, in the format `palace-game/1`: one JSON object a game."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from games.engine.cards import card_names
from games.engine.deal import Deal, read_rows
from games.engine.errors import BadRecord, PalaceError, quote
from games.engine.game import Game
from games.engine.moves import MOVES, Move
from games.engine.rules import Rules

FORMAT: Final = "palace-game/1"
_FIELDS: Final = ("rules", "players", "deal", "chosen_face_up", "first", "moves", "end", "places")


@dataclass(frozen=True)
class Forfeit:
    seat: int
    cause: str


@dataclass(frozen=True)
class Record:
    """A game that is over. One made by a `from_` method is known to replay."""

    players: tuple[str, ...]
    deal: Deal
    chosen_face_up: tuple[tuple[str, ...], ...] | None
    first: int | None
    moves: tuple[Move, ...]
    end: str
    places: tuple[int, ...]
    forfeit: Forfeit | None = None

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    @staticmethod
    def from_game(game: Game, players: Sequence[str]) -> "Record":
        end, places, chosen = game.end, game.places, game.chosen_face_up
        if game.deal is None:
            raise BadRecord("Only a game played from a deal has a record.")
        if end is None or places is None:
            raise BadRecord("The game is not over, and only a game that is over has a record.")
        if len(players) != game.seats:
            raise BadRecord(f"players must name each of the {game.seats} seats.")
        loser = game.forfeited_by
        return Record(
            players=tuple(players),
            deal=game.deal,
            chosen_face_up=None if chosen is None else tuple(map(tuple, chosen)),
            first=game.first,
            moves=tuple(MOVES[code] for code in game.move_codes()),
            end=end,
            places=tuple(places),
            forfeit=None if loser is None else Forfeit(loser, game.forfeit_cause),
        )

    @staticmethod
    def from_json(text: str | bytes) -> "Record":
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise BadRecord(f"A game record is one JSON object, and this is not: {error}") from None
        return Record.from_dict(data)

    @staticmethod
    def from_dict(data: object) -> "Record":
        """Reads untrusted JSON, and replays it to check every move and the result."""
        if not isinstance(data, Mapping):
            raise BadRecord(f"A game record is a JSON object, not {quote(data)}.")
        if data.get("format") != FORMAT:
            raise BadRecord(f"The record's format is {quote(data.get('format'))}, not {FORMAT}.")
        if missing := [field for field in _FIELDS if field not in data]:
            raise BadRecord(f"The record lacks {', '.join(missing)}.")
        players = data["players"]
        if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
            raise BadRecord("players must be a list of names.")
        try:
            record = Record.from_game(_replay(data), players)
        except PalaceError as error:
            raise BadRecord(str(error)) from None
        for field, played in (("end", record.end), ("places", list(record.places))):
            if data[field] != played:
                raise BadRecord(f"The record is wrong about {field}: its moves give {played}.")
        return record

    def to_dict(self) -> dict[str, Any]:
        chosen = self.chosen_face_up
        data = {
            "format": FORMAT,
            "rules": self.rules.to_dict(),
            "players": list(self.players),
            "deal": self.deal.to_dict(),
            "chosen_face_up": None if chosen is None else [list(row) for row in chosen],
            "first": self.first,
            "moves": [str(move) for move in self.moves],
            "end": self.end,
            "places": list(self.places),
        }
        if self.forfeit:
            data["forfeit"] = {"seat": self.forfeit.seat, "cause": self.forfeit.cause}
        return data

    def to_json(self) -> str:
        """One line, without its line break."""
        return json.dumps(self.to_dict(), separators=(",", ":"))

    def replay(self, moves: int | None = None) -> Game:
        """The game at its end, or after that many moves."""
        game = Game.from_deal(self.deal)
        for seat, row in enumerate(self.chosen_face_up or ()):
            game.choose_face_up(seat, row)
        for move in self.moves[:moves]:
            game.apply(move)
        if self.forfeit and moves is None:
            game.forfeit(self.forfeit.seat, self.forfeit.cause)
        return game

    def steps(self) -> Iterator[Game]:
        """The game before the first move, then after each move."""
        game = self.replay(0)
        yield game.copy()
        for move in self.moves:
            game.apply(move)
            yield game.copy()


def _replay(data: Mapping[str, Any]) -> Game:
    rules, first = Rules.from_dict(data["rules"]), data["first"]
    deal = Deal.from_dict(rules, data["deal"])
    if first is not None:
        deal = Deal(rules, deal.seats, deal.cards, _seat(first, "first", deal.seats))
    game = Game.from_deal(deal)
    if data["chosen_face_up"] is not None:
        rows = read_rows(data["chosen_face_up"], "chosen_face_up", deal.seats, rules.table_cards)
        for seat, row in enumerate(rows):
            game.choose_face_up(seat, card_names(row))
    if not isinstance(data["moves"], list):
        raise BadRecord("moves must be a list.")
    if game.first not in (None, first) and (first is not None or data["moves"]):
        raise BadRecord(f"The record is wrong about first: seat {game.first} starts.")
    for number, move in enumerate(data["moves"], 1):
        try:
            game.apply(move)
        except PalaceError as error:
            raise BadRecord(f"Move {number}: {error}") from None
    if (forfeit := data.get("forfeit")) is not None:
        if not isinstance(forfeit, Mapping) or not isinstance(forfeit.get("cause"), str):
            raise BadRecord("forfeit must hold a seat and a cause.")
        game.forfeit(_seat(forfeit.get("seat"), "The forfeit's seat", deal.seats), forfeit["cause"])
    return game


def _seat(value: object, field: str, seats: int) -> int:
    if type(value) is not int or not 0 <= value < seats:
        raise BadRecord(f"{field} must be from 0 to {seats - 1}, not {quote(value)}.")
    return value
