"""Plays any legal move, and puts any cards face up."""

from games.engine import Move, View


def choose_face_up(view: View) -> list[int]:
    return view.rng.sample(view.hand, view.rules.table_cards)


def play(view: View) -> Move:
    return view.rng.choice(view.legal_moves)
