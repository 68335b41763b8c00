"""The fixed baseline: its strongest cards face up, then every copy of its weakest legal rank."""

from games.engine import Move, View


def choose_face_up(view: View) -> list[int]:
    return sorted(view.hand, key=view.rules.baseline_order.index)[-view.rules.table_cards :]


def play(view: View) -> Move:
    order = view.rules.baseline_order
    moves = [move for move in view.legal_moves if move.kind == "play"]
    if not moves and view.legal_moves[-1].kind == "chance":
        return view.legal_moves[-1]
    # With nothing to play, the choice is of a face-up card to take with the pile.
    return min(moves or view.legal_moves, key=lambda move: (order.index(move.rank), -move.count))
