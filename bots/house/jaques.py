"""The classic advice, as five rules of thumb."""

from games.engine import JOKER, STRENGTH, Move, View, strongest

QUEEN = 12


def choose_face_up(view: View) -> list[int]:
    """Tens, twos, aces and kings lie face up, for the end of the game."""
    return strongest(view.hand, view.rules.table_cards)


def play(view: View) -> Move:
    plays = [move for move in view.legal_moves if move.kind == "play"]
    if not plays:
        return min(view.legal_moves, key=lambda move: STRENGTH[move.rank])

    # Save twos and tens for a pile that nothing else beats.
    powers = (2, 10, JOKER, view.rules.invisible_rank)
    plays = [move for move in plays if move.rank not in powers] or plays

    # Complete four of a kind.
    for move in plays:
        if view.pile and (view.pile[-3:] + [move.rank] * move.count)[-4:] == [move.rank] * 4:
            return move

    # Keep a pile high when the next player must flip blind.
    rival = view.next_seat
    if view.pile and not view.hand_counts[rival] and not view.face_up[rival]:
        plays = [move for move in plays if move.rank >= QUEEN] or plays

    # Shed low and middle cards first, and together. Strong ones go singly, until the last.
    rank = min((move.rank for move in plays), key=STRENGTH.__getitem__)
    copies = [move for move in plays if move.rank == rank]
    last = not view.stock_count and len(set(view.hand or view.face_up[view.seat])) == 1
    return copies[-1] if STRENGTH[rank] < STRENGTH[QUEEN] or last else copies[0]
