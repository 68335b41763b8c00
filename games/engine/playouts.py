"""Judges moves, or face-up rows, by playing imagined games to their end.

The whole question travels as bytes (`write_request`), so that a sandboxed bot can put it to the
compiled engine outside (`run_playouts`), which trusts nothing in it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from games.engine.choice import find_choice
from games.engine.errors import BadPosition, IllegalMove, PalaceError, quote
from games.engine.policy import play_out
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.sampler import Sampler

if TYPE_CHECKING:
    from mypy_extensions import i64

MAX_ROLLOUTS: Final = 10_000_000
MAX_REQUEST_BYTES: Final = 1024
# Palace can cycle for ever. A playout this long is scored as at the move limit, by cards held.
MAX_PLAYOUT_MOVES: Final = 500
SEED_BYTES: Final = 7


@dataclass(frozen=True)
class Evaluation:
    chances: list[float]  # of not losing, for each option in the request
    playouts: int
    moves: int  # made in all the playouts together


def write_request(snapshot: bytes, options: list[bytes], seed: int) -> bytes:
    """An option is a move's code, or while the seats choose, the ranks of a face-up row."""
    shape = bytes([len(options), len(options[0])])
    return seed.to_bytes(SEED_BYTES, "little") + shape + b"".join(options) + snapshot


def run_playouts(rules: Rules, request: bytes, rollouts: int) -> Evaluation:
    """Shares exactly `rollouts` playouts among the options. Raises only `PalaceError`.

    Each imagined deal is tried with every option, so luck cancels out of their differences.
    """
    if not SEED_BYTES + 2 < len(request) <= MAX_REQUEST_BYTES:
        raise BadPosition("This is not a request for playouts.")
    count, width = request[SEED_BYTES], request[SEED_BYTES + 1]
    if not 0 < count <= rollouts <= MAX_ROLLOUTS:
        raise PalaceError(
            f"rollouts must be from {count} to {MAX_ROLLOUTS:,} here, not {quote(rollouts)}."
        )
    body = request[SEED_BYTES + 2 :]
    options = [body[index * width : (index + 1) * width] for index in range(count)]
    seed = int.from_bytes(request[:SEED_BYTES], "little")
    sampler = Sampler(rules, body[count * width :], seed)
    tally = _Tally(sampler, count)
    if sampler.choosing:
        _try_rows(sampler, options, rollouts, tally)
    else:
        _try_moves(sampler, b"".join(options), rollouts, tally)
    each, extra = divmod(rollouts, count)
    chances = [1 - loss / (each + (index < extra)) for index, loss in enumerate(tally.losses)]
    return Evaluation(chances, rollouts, tally.moves)


class _Tally:
    def __init__(self, sampler: Sampler, options: int) -> None:
        self.viewer: i64 = sampler.viewer
        self.first_move: i64 = sampler.seen.moves_made
        self.last_move: i64 = min(
            sampler.seen.options.move_limit, sampler.seen.moves_made + MAX_PLAYOUT_MOVES
        )
        self.losses = [0.0] * options
        self.moves: i64 = 0

    def finish(self, option: i64, position: Position) -> None:
        play_out(position, self.last_move)
        self.losses[option] += position.loss_of(position.seats[self.viewer])
        self.moves += position.moves_made - self.first_move


def _try_moves(sampler: Sampler, codes: bytes, rollouts: i64, tally: _Tally) -> None:
    world, position = sampler.seen.copy(), sampler.seen.copy()
    sampler.fill(world)
    legal = [] if world.is_over() or world.turn != sampler.viewer else world.legal_codes()
    if len(codes) != len(tally.losses) or any(code not in legal for code in codes):
        raise IllegalMove("Only this seat's legal moves can be evaluated.")
    option: i64 = 0
    for _ in range(rollouts):
        if option == len(codes):
            option = 0
            sampler.fill(world)
        position.become(world)
        position.move(codes[option])
        tally.finish(option, position)
        option += 1


def _try_rows(sampler: Sampler, rows: list[bytes], rollouts: i64, tally: _Tally) -> None:
    position = sampler.seen.copy()
    while rollouts:
        deal = sampler.deal()
        world = deal.lay_out()
        choices = [find_choice(deal.candidates(seat), None) for seat in range(deal.seats)]
        for option in range(min(len(rows), int(rollouts))):
            choices[sampler.viewer] = find_choice(deal.candidates(sampler.viewer), rows[option])
            position.become(world)
            deal.begin(position, choices)
            tally.finish(option, position)
            rollouts -= 1
