"""A block's games as a few dozen bytes each. The deals are not stored: the seed gives them again.

Version 1 is a version byte, the length of the first part, and two parts compressed apart, so that
listing games never unpacks their moves:

1. JSON: for each game, its deal, seating, places, losses, end, number of moves and forfeit.
2. JSON with each game's face-up rows and first seat, a newline, then a byte for each move.
"""

import json
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from games.engine import Forfeit, Game, Move, Record
from tournaments.arena.plan import Plan
from tournaments.arena.tally import WHOLE_LOSS

_VERSION = 1
_HEADER = struct.Struct("<BI")


@dataclass(frozen=True)
class GameSummary:
    """`game` is its index in the block. `seating` (entrants) and the results are by seat."""

    game: int
    deal: int
    seating: tuple[int, ...]
    places: tuple[int, ...]
    losses: tuple[float, ...]
    end: str
    moves: int
    forfeit_seat: int | None = None
    forfeit_cause: str = ""


@dataclass(frozen=True)
class Played:
    """A game that is over, with its deal's number and the entrant in each seat."""

    game: Game
    deal: int
    seating: Sequence[int]


def pack(played: Sequence[Played]) -> bytes:
    results = [
        [
            each.deal,
            each.seating,
            each.game.places,
            [round(loss * WHOLE_LOSS) for loss in each.game.losses or ()],
            each.game.end,
            each.game.moves_made,
            each.game.forfeited_by,
            each.game.forfeit_cause,
        ]
        for each in played
    ]
    starts = [[each.game.chosen_face_up, each.game.first] for each in played]
    moves = b"".join([each.game.move_codes() for each in played])
    first = zlib.compress(_json(results))
    second = zlib.compress(_json(starts) + b"\n" + moves)
    return _HEADER.pack(_VERSION, len(first)) + first + second


def summaries(plan: Plan, index: int, data: bytes) -> list[GameSummary]:
    """What happened in each game of a block, without replaying any."""
    rows = json.loads(zlib.decompress(_parts(data)[0]))
    return [
        GameSummary(
            game,
            deal,
            tuple(seating),
            tuple(places),
            tuple(loss / WHOLE_LOSS for loss in losses),
            *rest,
        )
        for game, (deal, seating, places, losses, *rest) in enumerate(rows)
    ]


def records(plan: Plan, index: int, data: bytes) -> list[Record]:
    return list(_records(plan, index, data, 0))


def record(plan: Plan, index: int, data: bytes, game: int) -> Record:
    """Raises `IndexError` if the block has no such game."""
    if game >= 0:
        for found in _records(plan, index, data, game):
            return found
    raise IndexError(f"Block {index} has no game {game}.")


def _records(plan: Plan, index: int, data: bytes, skipped: int) -> Iterator[Record]:
    starts, _, codes = zlib.decompress(_parts(data)[1]).partition(b"\n")
    games, names = summaries(plan, index, data), plan.names
    offset = sum(game.moves for game in games[:skipped])
    pairs = zip(games, json.loads(starts), strict=True)
    for game, (rows, first) in islice(pairs, min(skipped, len(games)), None):
        seat = game.forfeit_seat
        yield Record(
            players=tuple(names[entrant] for entrant in game.seating),
            deal=plan.deal(game.deal),
            chosen_face_up=None if rows is None else tuple(map(tuple, rows)),
            first=first,
            moves=tuple(map(Move.from_code, codes[offset : offset + game.moves])),
            end=game.end,
            places=game.places,
            forfeit=None if seat is None else Forfeit(seat, game.forfeit_cause),
        )
        offset += game.moves


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _parts(data: bytes) -> tuple[bytes, bytes]:
    version, length = _HEADER.unpack_from(data)
    if version != _VERSION:
        raise ValueError(f"This release cannot read stored games of version {version}.")
    split = _HEADER.size + length
    return data[_HEADER.size : split], data[split:]
