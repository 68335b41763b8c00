"""Remembers the cards."""

from games.engine import JOKER, STRENGTH, Move, View, strongest


def choose_face_up(view: View) -> list[int]:
    """Tens, twos, aces and kings lie face up, for the end of the game."""
    return strongest(view.hand, view.rules.table_cards)


def play(view: View) -> Move:
    plays = [move for move in view.legal_moves if move.kind == "play"]
    if not plays:
        return min(view.legal_moves, key=lambda move: STRENGTH[move.rank])

    # Save the power cards for a pile that nothing else beats, and then spend only one.
    powers = (2, 10, JOKER, view.rules.invisible_rank)
    ordinary = [move for move in plays if move.rank not in powers]
    if not ordinary:
        return min(plays, key=lambda move: (STRENGTH[move.rank], move.count))

    # Complete four of a kind.
    for move in reversed(ordinary):
        if (
            view.pile[-1:] == [move.rank]
            and (view.pile + [move.rank] * move.count)[-4:] == [move.rank] * 4
        ):
            return move

    # Keep the pile high when the next player must flip blind.
    following = view.next_seat
    if not view.hand_counts[following] and not view.face_up[following]:
        return max(ordinary, key=lambda move: (move.rank, move.count))

    # Otherwise shed the low and middle cards first.
    return min(ordinary, key=lambda move: (move.rank, -move.count))
