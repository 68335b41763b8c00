"""How every seat plays in a playout."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine.cards import TEN, TWO
from games.engine.packed import lowest, only
from games.engine.position import NO_RANK, Position

if TYPE_CHECKING:
    from mypy_extensions import i64


def play_out(position: Position, last_move: i64) -> None:
    while not position.finished and position.moves_made < last_move:
        seat = position.seats[position.turn]
        layer = seat.layer()
        cards = layer & position.playable()
        if cards:
            rank = _weakest(cards)
            position.play(seat, rank, position.most_playable(seat, rank))
        elif layer:
            takes_a_card = position.pickup_takes_a_card(seat)
            position.pick_up(seat, _weakest(layer) if takes_a_card else NO_RANK)
        else:
            position.flip(seat)


def _weakest(cards: i64) -> i64:
    ordinary = cards & ~(only(TWO) | only(TEN) | only(15))
    return lowest(ordinary if ordinary else cards)
