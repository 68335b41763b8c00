"""Imagines the hidden cards many times over, and makes the move that loses least."""

from games.engine import JOKER, STRENGTH, Move, View

# The share of the remaining budget that a decision may spend. Games are decided late, when few
# cards are hidden and a playout tells much; and a share of what is left never runs out.
EARLY_SHARE, LATE_SHARE = 0.02, 0.06
LATE_STOCK = 8
FEWEST_PLAYOUTS = 6  # for each move; any fewer say nothing
MOST_MOVES = 12
TRUST_IN_HABIT = 0.7  # playouts must beat the habitual move by about this many standard errors


def play(view: View) -> Move:
    moves = sorted(view.legal_moves, key=lambda move: habit(view, move))[:MOST_MOVES]
    share = EARLY_SHARE if view.stock_count > LATE_STOCK else LATE_SHARE
    rollouts = int(view.budget * share)
    if rollouts < FEWEST_PLAYOUTS * len(moves):
        return moves[0]

    # A seat is taken to play its weakest card first until it is seen not to.
    careful = [view.seat, *view.strayed]
    habitual = moves[0] if view.stock_count else None
    wins = dict.fromkeys(moves, 0.0)
    tries = 0

    # Each round drops the worse half of the moves, so the close ones get most of the playouts.
    rounds = min((len(moves) - 1).bit_length(), 1 + rollouts // 200)
    for _ in range(rounds):
        each = max(1, rollouts // rounds // len(moves))
        tries += each
        for move, chance in view.evaluate(each * len(moves), moves, careful=careful).items():
            wins[move] += chance * each
        head_start = TRUST_IN_HABIT * tries**0.5
        moves.sort(key=lambda move: -wins[move] - head_start * (move == habitual))
        del moves[(len(moves) + 1) // 2 :]
    return moves[0]


def habit(view: View, move: Move) -> tuple[bool, float, int]:
    """Orders moves by rule of thumb: low cards first and together, high ones singly."""
    strength: float = STRENGTH.get(move.rank, 0)
    if move.rank == 2 and not view.rules.two_needs_follow:
        strength = STRENGTH[13] - 0.5  # a two is cheaper to spend than a king
    singly = (
        move.rank in (2, JOKER) or move.rank >= (9 if view.stock_count else 12) or move.rank == 10
    )
    return move.kind != "play", strength, move.count if singly else -move.count
