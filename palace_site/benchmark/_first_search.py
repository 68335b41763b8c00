"""`search` as first released: a yardstick that stays put while the house bot changes."""

from games.engine import STRENGTH, Move, View

# What a decision may spend: a share of the budget that is left, which so never runs out, up to a
# number of playouts. Games are decided late, when few cards are hidden and a playout tells much.
EARLY, LATE = (0.02, 600), (0.08, 1500)
LATE_STOCK = 8
RESERVE = 120  # below this, even sorting a large hand is too dear
FEWEST_PLAYOUTS = 8  # for each move; any fewer say nothing
MOST_MOVES = 12
TRUST_IN_HABIT = 0.7  # playouts must beat the habitual move by about this many standard errors


def play(view: View) -> Move:
    budget = view.budget
    if budget < RESERVE:
        plays = [move for move in view.legal_moves if move.kind == "play"] or view.legal_moves
        return min(plays, key=lambda move: (STRENGTH[move.rank], -move.count))
    moves = by_habit(view)[:MOST_MOVES]
    share, most = EARLY if view.stock_count > LATE_STOCK else LATE
    rollouts = min(int(budget * share), most)
    return moves[0] if rollouts < FEWEST_PLAYOUTS * len(moves) else best(view, moves, rollouts)


def by_habit(view: View) -> list[Move]:
    """The moves in the order of a rule of thumb: low cards first and together, high ones singly."""
    singly_from = STRENGTH[9 if view.stock_count else 12]
    # A two is cheaper to spend than a king, unless it has to be followed.
    strengths = STRENGTH if view.rules.two_needs_follow else STRENGTH | {2: STRENGTH[13] - 0.5}

    def order(move: Move) -> tuple[bool, float, int]:
        strength = strengths.get(move.rank, 0)
        return move.kind != "play", strength, move.count if strength >= singly_from else -move.count

    return sorted(view.legal_moves, key=order)


def best(view: View, moves: list[Move], rollouts: int) -> Move:
    """Each round drops the worse half of the moves, so the close ones get most of the playouts."""
    # A seat is taken to play its weakest card first until it is seen not to.
    careful = [view.seat, *view.strayed]
    wins = dict.fromkeys(moves, 0.0)
    habitual = moves[0] if view.stock_count else None
    tries = 0
    rounds = min((len(moves) - 1).bit_length(), 1 + rollouts // 200)
    for _ in range(rounds):
        each = rollouts // rounds // len(moves)
        tries += each
        for move, chance in view.evaluate(each * len(moves), moves, careful=careful).items():
            wins[move] += chance * each
        head_start = TRUST_IN_HABIT * tries**0.5
        moves.sort(key=lambda move: -wins[move] - head_start * (move == habitual))
        del moves[(len(moves) + 1) // 2 :]
    return moves[0]
