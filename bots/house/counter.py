"""Counts the cards, and weighs each play against what the next seat is known to hold."""

from games.engine import JOKER, STRENGTH, Move, View

# What each trait of a play is worth while there is a stock, and once it is gone. Tuned by play.
WEIGHTS = {
    "strength spent": (-1.3, -1.9),
    "ace spent": (-5.3, -6.8),
    "two spent": (-5.2, -9.2),
    "ten spent": (-6.0, -14.1),
    "extra card": (6.9, 7.3),
    "extra strength spent": (-1.5, -1.3),
    "not my weakest": (-4.7, -4.7),
    "splits a set": (-0.2, -2.4),
    "four of a kind": (7.0, 12.9),
    "best card left, short of an ace": (-0.5, -3.6),
    "forces a pick-up": (-4.6, 11.0),
    "low card forced on them": (1.6, 3.7),
    "forces them off the table": (0.0, 21.2),
    "strength of their reply": (0.6, 0.4),
    "they reply with a two": (-6.1, 6.6),
    "their reply burns": (-14.0, -4.9),
    "their reply ends a layer": (-7.8, -10.8),
    "I cannot beat their reply": (2.4, -8.8),
    "they cannot beat mine": (2.9, 13.9),
}
EARLY, LATE = ({trait: pair[phase] for trait, pair in WEIGHTS.items()} for phase in (0, 1))
RESERVE = 200  # playouts; weighing the largest hand costs fewer
# Two players who never vary can pass the same cards back and forth for ever.
LONG_GAME, WHIM = 200, 0.1


def play(view: View) -> Move:
    plays = [move for move in view.legal_moves if move.kind == "play"]
    if not plays or view.budget < RESERVE:
        return min(plays or view.legal_moves, key=lambda move: (STRENGTH[move.rank], -move.count))
    if view.moves_made > LONG_GAME and view.rng.random() < WHIM:
        return view.rng.choice(plays)
    table = Table(view, plays)
    return max(
        (move for move in plays if move.count in (table.most[move.rank], 1)), key=table.worth
    )


class Table:
    """What can be seen and counted at one decision. Lists of cards are weakest first."""

    def __init__(self, view: View, plays: list[Move]) -> None:
        seat, rival, hand_counts = view.seat, view.next_seat, view.hand_counts
        self.view = view
        self.weights = EARLY if view.stock_count else LATE
        self.most = {move.rank: move.count for move in plays}
        self.weakest = min(self.most, key=STRENGTH.__getitem__)
        self.wild = {2, 10, JOKER, view.rules.invisible_rank}
        self.mine = sorted(view.hand or view.face_up[seat], key=STRENGTH.__getitem__)
        self.rival_has_hand = hand_counts[rival] > 0
        seen = view.known[rival] if self.rival_has_hand else view.face_up[rival]
        self.theirs = sorted(seen, key=STRENGTH.__getitem__)
        self.hidden = hand_counts[rival] - len(seen) if self.rival_has_hand else int(not seen)

    def beating(self, cards: list[int], top: int) -> list[int]:
        wild = self.wild
        if top == 7 and self.view.rules.seven != "plain":
            return [card for card in cards if card <= 7 or card in wild]
        return [card for card in cards if card >= top or card in wild]

    def worth(self, move: Move) -> float:
        view, weight, rank, count = self.view, self.weights, move.rank, move.count
        first = self.mine.index(rank)
        kept = self.mine[:first] + self.mine[first + count :]
        if not kept and rank == 2 and count < 4 and view.rules.two_needs_follow:
            return -1000  # with nothing to follow them, the twos would pick up the pile
        if not kept and view.hand and not view.stock_count:
            kept = sorted(view.face_up[view.seat], key=STRENGTH.__getitem__)

        worth = weight["not my weakest"] * (rank != self.weakest)
        worth += weight["splits a set"] * (count < self.most[rank])
        if rank in self.wild:
            worth += weight["ten spent" if rank in (10, JOKER) else "two spent"]
        else:
            worth += weight["strength spent"] * STRENGTH[rank] + weight["ace spent"] * (rank == 14)
            worth += (count - 1) * (
                weight["extra card"] + weight["extra strength spent"] * STRENGTH[rank]
            )
        if kept and kept[-1] not in self.wild:
            worth += weight["best card left, short of an ace"] * (14 - kept[-1])

        if rank in (10, JOKER):
            return worth
        pile = view.pile + [rank] * count
        if pile[-4:] == [rank] * 4:
            return worth + weight["four of a kind"]
        top = (view.to_beat or 2) if rank == view.rules.invisible_rank else rank
        if replies := self.beating(self.theirs, top):
            return worth + self.worth_of_reply(replies[0], pile, kept)
        return worth + self.worth_of_pickup(top, pile)

    def worth_of_reply(self, reply: int, pile: list[int], kept: list[int]) -> float:
        """Supposes that the next seat answers with every copy of the weakest card that it can."""
        weight = self.weights
        left = [card for card in self.theirs if card != reply]
        worth = weight["their reply ends a layer"] * (not left and not self.hidden)
        if reply not in self.wild:
            worth += weight["strength of their reply"] * STRENGTH[reply]
        elif reply == 2:
            worth += weight["they reply with a two"]
        if reply == 10 or (pile + [reply] * self.theirs.count(reply))[-4:] == [reply] * 4:
            return worth + weight["their reply burns"]
        answers = self.beating(kept, reply)
        if kept and not answers:
            return worth + weight["I cannot beat their reply"]
        ordinary = [card for card in answers if card not in self.wild]
        if left and ordinary and not self.beating(left, ordinary[-1]):
            return worth + weight["they cannot beat mine"]
        return worth

    def worth_of_pickup(self, top: int, pile: list[int]) -> float:
        """No card that the next seat is known to hold will do, but a hidden one may."""
        weight = self.weights
        worth = weight["forces a pick-up"]
        worth += weight["low card forced on them"] * len([card for card in pile if 2 < card < 8])
        worth += weight["forces them off the table"] * (not self.rival_has_hand)
        if self.hidden:
            unseen = self.view.unseen
            worth *= (1 - len(self.beating(unseen, top)) / len(unseen)) ** self.hidden
        return worth
