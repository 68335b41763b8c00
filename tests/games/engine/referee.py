"""A second, naive implementation of the rules, which shares no code with the engine.

It reads a game record's own fields, keeps cards in plain lists, and works everything out afresh
from the pile on each turn.
"""

LETTERS = "23456789TJQKA*"


def rank(card):
    return LETTERS.index(card[0]) + 2


def letter(number):
    return LETTERS[number - 2]


class Referee:
    def __init__(self, rules, deal, chosen_face_up, drawn_first):
        self.rules = rules
        self.seats = range(len(deal["hands"]))
        self.face_down = [[rank(card) for card in row] for row in deal["face_down"]]
        self.face_up = [[rank(card) for card in row] for row in chosen_face_up]
        self.stock = [rank(card) for card in deal["stock"]]
        self.hands, self.known, held = [], [], []
        for seat in self.seats:
            cards, shown = deal["face_up"][seat] + deal["hands"][seat], list(deal["face_up"][seat])
            for card in chosen_face_up[seat]:
                cards.remove(card)
                if card in shown:
                    shown.remove(card)
            held.append(cards)
            self.hands.append([rank(card) for card in cards])
            self.known.append([rank(card) for card in shown] if rules["setup"] == "swap" else [])
        start = rank(deal["start"])
        self.pile, self.burned = ([], [start]) if start in (10, 15) else ([start], [])
        self.low_mode = start == 7 and rules["seven"] == "reversal"
        self.must_follow = False
        self.out = []
        self.moves = 0
        self.turn = drawn_first if rules["starter"] == "random" else self.starter(held)

    def starter(self, hands):
        if self.rules["starter"] == "lowest_face_up":
            return min(self.seats, key=lambda seat: sum(self.face_up[seat]))
        for wanted in "3456789TJQKA2":
            for seat in self.seats:
                if wanted + "C" in hands[seat] or wanted + "S" in hands[seat]:
                    return seat
        return 0

    def to_beat(self):
        visible = [card for card in self.pile if card != self.rules["invisible_rank"]]
        return visible[-1] if visible else None

    def playable(self, card):
        if card in (2, 10, 15, self.rules["invisible_rank"]) or self.to_beat() in (None, 2):
            return True
        if self.low_mode or (self.rules["seven"] == "next_lower" and self.to_beat() == 7):
            return card <= 7
        return card >= self.to_beat()

    def layer(self):
        return self.hands[self.turn] or self.face_up[self.turn] or self.face_down[self.turn]

    def legal(self):
        layer = self.layer()
        if layer is self.face_down[self.turn]:
            return {"flip"}
        on_table = layer is self.face_up[self.turn]
        moves = {
            letter(card) * count
            for card in layer
            for count in range(1, layer.count(card) + 1)
            if self.playable(card) and not (on_table and self.rules["face_up_singly"] and count > 1)
        }
        if not moves or (self.rules["voluntary_pickup"] and self.pile and not self.must_follow):
            if on_table and self.rules["pickup_takes_face_up"]:
                moves |= {f"pickup {letter(card)}" for card in layer}
            else:
                moves.add("pickup")
        return moves

    def apply(self, move):
        """Returns the cards laid or flipped, the cards picked up, and whether the pile burned."""
        self.moves += 1
        self.must_follow = False
        layer = self.layer()
        if move.startswith("pickup"):
            if move != "pickup":
                layer.remove(rank(move[-1]))
                self.pile.append(rank(move[-1]))
            return [], self.pick_up(), False
        cards = [layer[0]] if move == "flip" else [rank(card) for card in move]
        card, allowed = cards[0], self.playable(cards[0])
        for _ in cards:
            layer.remove(card)
            if card in self.known[self.turn]:
                self.known[self.turn].remove(card)
        self.pile += cards
        if not allowed:
            return cards, self.pick_up(), False
        if card == 7 and self.rules["seven"] == "reversal":
            self.low_mode = not self.low_mode
        if card in (10, 15) or self.pile[-4:] == [card] * 4:
            self.burned += self.pile
            self.pile, self.low_mode = [], False
            self.end_turn(1 if card == 15 else 0)
            return cards, [], True
        if card == 2 and self.rules["two_needs_follow"]:
            if not layer:
                return cards, self.pick_up(), False
            self.must_follow = True
        else:
            self.end_turn(1 + len(cards) if card == self.rules["skip_rank"] else 1)
        return cards, [], False

    def pick_up(self):
        pile, self.pile, self.low_mode = self.pile, [], False
        self.hands[self.turn] += pile
        self.known[self.turn] += pile
        self.end_turn(1)
        return pile

    def held(self, seat):
        return len(self.hands[seat] + self.face_up[seat] + self.face_down[seat])

    def end_turn(self, steps):
        while self.stock and len(self.hands[self.turn]) < 3:
            self.hands[self.turn].append(self.stock.pop(0))
        if not self.held(self.turn):
            self.out.append(self.turn)
            steps = max(steps, 1)
        while steps:
            self.turn = (self.turn + 1) % len(self.seats)
            steps -= self.turn not in self.out

    def end(self):
        if len(self.out) == (1 if self.rules["ending"] == "first_out" else len(self.seats) - 1):
            return "finished"
        return "move_limit" if self.moves == self.rules["move_limit"] else None

    def places(self):
        rest = sorted(self.held(seat) for seat in self.seats if seat not in self.out)
        return [
            self.out.index(seat) + 1
            if seat in self.out
            else len(self.out) + rest.index(self.held(seat)) + 1
            for seat in self.seats
        ]

    def losses(self):
        places = self.places()
        if self.rules["ending"] == "first_out":
            return [1 - (place == 1) / places.count(1) for place in places]
        return [(place == max(places)) / places.count(max(places)) for place in places]
