"""Imagines the hidden cards many times over, and makes the move that loses least."""

from games.engine import STRENGTH, Move, View


def play(view: View) -> Move:
    rollouts = view.budget // 25
    if rollouts < 30 * len(view.legal_moves):
        moves = [move for move in view.legal_moves if move.kind == "play"] or view.legal_moves
        return min(moves, key=lambda move: (STRENGTH[move.rank], -move.count))
    chances = view.evaluate(rollouts)
    return max(chances, key=chances.__getitem__)
