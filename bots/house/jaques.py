"""The classic advice, as five rules of thumb."""

from games.engine import Move, View

QUEEN = 12


def choose_face_up(view: View) -> list[int]:
    """The strongest cards lie face up, for the end of the game."""
    return sorted(view.hand, key=view.weakest_first.index)[-view.rules.table_cards :]


def play(view: View) -> Move:
    strength, effects, top = view.strength, view.effects, view.top
    plays = [move for move in view.legal_moves if move.kind == "play"]
    if not plays:
        return min(
            view.legal_moves, key=lambda move: (move.kind != "chance", strength.get(move.rank, 0))
        )

    # Save the cards that need not go in order, such as twos and tens, for when nothing else fits.
    plays = [move for move in plays if effects[move.rank].goes_on == "in_order"] or plays

    # Complete four of a kind.
    for move in plays:
        if view.pile and top.after(move.rank, move.count).four_of_a_kind:
            return move

    # Keep a pile high when the next player must flip blind.
    rival = view.next_seat
    if view.pile and not view.hand_counts[rival] and not view.face_up[rival]:
        plays = [move for move in plays if move.rank >= QUEEN] or plays

    # Shed low and middle cards first, and together. Strong ones go singly, until the last.
    rank = min((move.rank for move in plays), key=strength.__getitem__)
    copies = [move for move in plays if move.rank == rank]
    last = not view.stock_count and len(set(view.hand or view.face_up[view.seat])) == 1
    low = rank < QUEEN and effects[rank].goes_on == "in_order"
    return copies[-1] if low or last else copies[0]
