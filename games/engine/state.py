"""A position as plain values: to pickle, and to tell one from another."""

from __future__ import annotations

from typing import Any, Final

from games.engine.options import options_for
from games.engine.position import Position
from games.engine.rules import Rules

_OF_SEAT: Final = ("hand", "known", "face_up", "face_down", "place", "lacks", "strayed")
_OF_POSITION: Final = (
    "stock",
    "stock_count",
    "pile",
    "burned",
    "top",
    "must_follow",
    "turn",
    "direction",
    "seats_out",
    "moves_made",
    "finished",
)


def save_position(position: Position) -> dict[str, Any]:
    seats = [{name: getattr(seat, name) for name in _OF_SEAT} for seat in position.seats]
    return {name: getattr(position, name) for name in _OF_POSITION} | {"seats": seats}


def restore_position(rules: Rules, saved: dict[str, Any]) -> Position:
    position = Position(options_for(rules), len(saved["seats"]))
    for name in _OF_POSITION:
        setattr(position, name, saved[name])
    for number, seat in enumerate(position.seats):
        for name in _OF_SEAT:
            setattr(seat, name, saved["seats"][number][name])
    return position


def position_key(position: Position) -> tuple[int, ...]:
    """All that decides the legal moves and their results, from here on."""
    key: list[int] = [
        position.turn,
        position.direction,
        1 if position.must_follow else 0,
        position.top,
        position.pile,
    ]
    for seat in position.seats:
        key += [seat.hand, seat.face_up, seat.face_down, seat.place]
    return tuple(key + position.stock[: int(position.stock_count)])
