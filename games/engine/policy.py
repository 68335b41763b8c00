"""How seats play in a playout: weakest card first, or with care.

Like a real player, a seat here looks at its own cards and at what everyone has seen.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from games.engine.cards import ACE, JOKER, SEVEN, TEN, TWO
from games.engine.packed import (
    bag_of,
    count_of,
    highest,
    lowest,
    only,
    ordinary,
    size,
    up_to,
    weakest,
)
from games.engine.position import NO_RANK, Position, Seat

if TYPE_CHECKING:
    from mypy_extensions import i64

_NINE: Final = 9
_KING: Final = 13

# Weighing a play costs several times what making it does. Past this many in one playout everyone
# plays weakest first, which bounds the cost and ends the stand-offs that care leads to.
_MOST_WEIGHINGS: Final = 30

# What a careful seat counts for and against a play once the stock is gone. Tuned by play.
_RANK_SPENT: Final = -14  # for each step of strength
_TWO_SPENT: Final = -66
_TEN_SPENT: Final = -150
_EXTRA_CARD: Final = 54
_EXTRA_RANK_SPENT: Final = -8
_NOT_WEAKEST: Final = -42
_SPLITS_A_SET: Final = -7
_FOUR_OF_A_KIND: Final = 109
_TOP_CARD_LOST: Final = -24  # for each rank that the best card left is short of an ace
_FORCES_PICKUP: Final = 41
_LOW_CARD_FORCED_ON: Final = 27
_FORCED_OFF_THE_TABLE: Final = 168
_REPLY_STRENGTH: Final = 7
_REPLY_BURNS: Final = -23
_REPLY_ENDS_LAYER: Final = -115
_CANNOT_BEAT_REPLY: Final = -33
_REPLY_SETS_UP_PICKUP: Final = 68


def play_out(position: Position, viewer: Seat, careful: i64, last_move: i64) -> None:
    """Plays until the viewer's fate is known. `careful` has a bit set for each careful seat."""
    weighings: i64 = 0
    while not (position.finished or viewer.place) and position.moves_made < last_move:
        seat = position.seats[position.turn]
        layer = seat.layer()
        cards = layer & position.playable()
        if not layer:
            position.flip(seat)
        elif not cards:
            position.pick_up(
                seat, weakest(layer) if position.pickup_takes_a_card(seat) else NO_RANK
            )
        elif not (careful >> position.turn) & 1 or weighings == _MOST_WEIGHINGS or size(cards) == 1:
            rank = weakest(cards)
            position.play(seat, rank, position.most_playable(seat, rank))
        elif position.stock_count:
            _play_by_thumb(position, seat, cards)
        else:
            _play_by_weight(position, seat, cards)
            weighings += 1


def _play_by_thumb(position: Position, seat: Seat, cards: i64) -> None:
    """While there are cards to draw: shed the low ones, and hoard the high."""
    plain = cards & ~position.options.goes_on_anything
    rank = lowest(plain) if plain else weakest(cards)
    count = count_of(cards, rank) if plain and rank < _NINE else 1
    top = position.top_rank
    if top and position.top_run + count_of(plain, top) >= 4:
        rank, count = top, count_of(plain, top)
    elif rank >= _KING and count_of(cards, TWO) and not position.options.two_needs_follow:
        rank = TWO
    position.play(seat, rank, count)


def _play_by_weight(position: Position, seat: Seat, cards: i64) -> None:
    rival = position.seats[position.seat_after(position.turn)]
    first = weakest(cards)
    best_rank, best_count = first, position.most_playable(seat, first)
    best: i64 = -1_000_000
    while cards:
        rank = lowest(cards)
        cards &= ~only(rank)
        count = most = position.most_playable(seat, rank)
        while count:  # all of the rank, then just one
            worth = _worth(position, seat, rival, rank, count)
            worth += (0 if rank == first else _NOT_WEAKEST) + (_SPLITS_A_SET if count < most else 0)
            if worth > best:
                best, best_rank, best_count = worth, rank, count
            count = 1 if count > 1 else 0
    position.play(seat, best_rank, best_count)


def _worth(position: Position, seat: Seat, rival: Seat, rank: i64, count: i64) -> i64:
    kept = seat.layer() - bag_of(rank, count)
    if not kept and seat.hand:
        kept = seat.face_up
    worth = (count - 1) * _EXTRA_CARD
    if rank == TWO:
        worth += _TWO_SPENT
    elif not ordinary(only(rank)):
        worth += _TEN_SPENT
    else:
        worth += _strength(rank) * (_RANK_SPENT + (count - 1) * _EXTRA_RANK_SPENT)
    if kept and kept == ordinary(kept):
        worth += (ACE - highest(kept)) * _TOP_CARD_LOST
    run = count + position.top_run if rank == position.top_rank else count
    if rank == TEN or rank == JOKER:  # noqa: SIM109 (compiles to C)
        return worth
    if run >= 4:
        return worth + _FOUR_OF_A_KIND
    if rank == TWO and position.options.two_needs_follow:
        return worth if seat.layer() != bag_of(TWO, count) else worth - 1000
    return worth + _worth_of_reply(position, rival, kept, rank, count, run)


def _worth_of_reply(
    position: Position, rival: Seat, kept: i64, rank: i64, count: i64, run: i64
) -> i64:
    """Supposes that the rival answers with the weakest of its cards that everyone has seen."""
    seen = rival.known if rival.hand else rival.face_up
    hidden = size(rival.hand - rival.known) if rival.layer() else 1
    replies = seen & position.playable_after(rank)
    if not replies:
        low_cards = size(ordinary(position.pile + bag_of(rank, count)) & up_to(SEVEN))
        worth = _FORCES_PICKUP + low_cards * _LOW_CARD_FORCED_ON
        worth += 0 if rival.hand else _FORCED_OFF_THE_TABLE
        for _ in range(hidden):  # each hidden card may beat the play after all
            worth = worth * (0 if rank == TWO else _strength(rank)) // 13
        return worth
    reply = weakest(replies)
    copies = count_of(seen, reply)
    seen -= bag_of(reply, copies)
    worth = _strength(reply) * _REPLY_STRENGTH + (0 if seen or hidden else _REPLY_ENDS_LAYER)
    if reply == TEN or copies + (run if reply == rank else 0) >= 4:
        return worth + _REPLY_BURNS
    answers = kept & position.playable_after(reply)
    if kept and not answers:
        return worth + _CANNOT_BEAT_REPLY
    if (
        seen
        and ordinary(answers)
        and not seen & position.playable_after(highest(ordinary(answers)))
    ):
        return worth + _REPLY_SETS_UP_PICKUP
    return worth


def _strength(rank: i64) -> i64:
    """From 0 for a 3 to 10 for an ace; then 2, 10 and joker."""
    if rank == TWO:
        return 11
    if rank == TEN or rank == JOKER:  # noqa: SIM109 (compiles to C)
        return 12
    return rank - 3 if rank < TEN else rank - 4
