"""The fixed baseline: its strongest cards face up, then every copy of its weakest legal rank."""

from games.engine import Move, View

WEAKEST_FIRST = [3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 2, 10, 15]


def choose_face_up(view: View) -> list[int]:
    return sorted(view.hand, key=WEAKEST_FIRST.index)[-view.rules.table_cards :]


def play(view: View) -> Move:
    # With nothing to play, the choice is of a face-up card to take with the pile.
    moves = [move for move in view.legal_moves if move.kind == "play"] or view.legal_moves
    return min(moves, key=lambda move: (WEAKEST_FIRST.index(move.rank), -move.count))
