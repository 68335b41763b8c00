"""Counts the cards, and weighs each play against what the next seat is known to hold."""

from games.engine import Move, Top, View

# What each trait of a play is worth while there is a stock, and once it is gone. Tuned by play.
# A "ten" is any card that burns and need not go in order, and a "two" any other that need not.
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
        strength = view.strength
        moves = plays or view.legal_moves[::-1]  # the chance, if there is one, before a pick-up
        return min(moves, key=lambda move: (strength.get(move.rank, 0), -move.count))
    if view.moves_made > LONG_GAME and view.rng.random() < WHIM:
        return view.rng.choice(plays)
    table = Table(view, plays)
    return max(
        (move for move in plays if move.count in (table.most[move.rank], 1)), key=table.worth
    )


class Rival:
    """What everyone has seen of the cards that a seat would play from, weakest first."""

    def __init__(self, view: View, seat: int) -> None:
        held = view.hand_counts[seat]
        seen = view.known[seat] if held else view.face_up[seat]
        self.has_hand = held > 0
        self.cards = sorted(seen, key=view.weakest_first.index)
        self.hidden = held - len(seen) if held else int(not seen)


class Table:
    """What can be seen and counted at one decision. Lists of cards are weakest first."""

    def __init__(self, view: View, plays: list[Move]) -> None:
        self.view = view
        self.effects, self.strength = view.effects, view.strength
        self.weights = EARLY if view.stock_count else LATE
        self.most = {move.rank: move.count for move in plays}
        self.weakest = min(self.most, key=view.weakest_first.index)
        self.mine = sorted(view.hand or view.face_up[view.seat], key=view.weakest_first.index)
        self.rivals: dict[int, Rival] = {}

    def is_ordinary(self, rank: int) -> bool:
        return self.effects[rank].goes_on == "in_order"

    def worth(self, move: Move) -> float:
        view, weight, rank, count = self.view, self.weights, move.rank, move.count
        after = view.after(move)
        if after.picks_up:
            return -1000  # twos that must be followed, with nothing to follow them
        first = self.mine.index(rank)
        kept = self.mine[:first] + self.mine[first + count :]
        if not kept and view.hand and not view.stock_count:
            kept = sorted(view.face_up[view.seat], key=view.weakest_first.index)

        worth = weight["not my weakest"] * (rank != self.weakest)
        worth += weight["splits a set"] * (count < self.most[rank])
        burner = self.effects[rank].power == "burn"
        if self.is_ordinary(rank):
            strength = self.strength[rank]
            worth += weight["strength spent"] * strength + weight["ace spent"] * (rank == 14)
            worth += (count - 1) * (
                weight["extra card"] + weight["extra strength spent"] * strength
            )
        else:
            worth += weight["ten spent" if burner else "two spent"]
        if kept and self.is_ordinary(kept[-1]):
            worth += weight["best card left, short of an ace"] * (14 - kept[-1])

        if after.burns:
            return worth if burner else worth + weight["four of a kind"]
        seat = view.next_seat if after.next_seat is None else after.next_seat
        if seat == view.seat:
            stuck = kept and after.playable.isdisjoint(kept)
            return worth + (weight["I cannot beat their reply"] if stuck else 0)
        if seat not in self.rivals:
            self.rivals[seat] = Rival(view, seat)
        rival = self.rivals[seat]
        for reply in rival.cards:
            if reply in after.playable:
                return worth + self.worth_of_reply(rival, reply, after.top, kept)
        return worth + self.worth_of_pickup(rival, after.top, view.pile + [rank] * count)

    def worth_of_reply(self, rival: Rival, reply: int, top: Top, kept: list[int]) -> float:
        """Supposes that the rival answers with every copy of the weakest card that it can."""
        weight = self.weights
        left = [card for card in rival.cards if card != reply]
        top = top.after(reply, len(rival.cards) - len(left))
        worth = weight["their reply ends a layer"] * (not left and not rival.hidden)
        if self.is_ordinary(reply):
            worth += weight["strength of their reply"] * self.strength[reply]
        elif self.effects[reply].power == "reset":
            worth += weight["they reply with a two"]
        if top.burned:
            return worth + weight["their reply burns"]
        answers = [card for card in kept if card in top.playable]
        if kept and not answers:
            return worth + weight["I cannot beat their reply"]
        best = next(filter(self.is_ordinary, reversed(answers)), None)
        if left and best and top.after(best).playable.isdisjoint(left):
            return worth + weight["they cannot beat mine"]
        return worth

    def worth_of_pickup(self, rival: Rival, top: Top, pile: list[int]) -> float:
        """No card that the rival is known to hold will do, but a hidden one may."""
        weight = self.weights
        low = [card for card in pile if card < 8 and self.is_ordinary(card)]
        worth = weight["forces a pick-up"] + weight["low card forced on them"] * len(low)
        worth += weight["forces them off the table"] * (not rival.has_hand)
        if rival.hidden:
            unseen = self.view.unseen
            fitting = sum(map(unseen.count, top.playable))
            worth *= (1 - fitting / len(unseen)) ** rival.hidden
        return worth
