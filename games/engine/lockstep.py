"""Many games played a move at a time, for a referee that asks each player about them in batches.

A player can tell in what order it is asked about its games, so that order follows from the public
moves alone. In particular a forced move takes a step like any other: hurrying it would give away
that a rival had no choice, and so something of its hand.
"""

from __future__ import annotations

from games.engine.errors import PalaceError
from games.engine.game import Game


class Lockstep:
    """A game's slot is its index, and `seatings[slot][seat]` is the player there."""

    def __init__(self, games: list[Game], seatings: list[list[int]], players: int) -> None:
        self.unfinished = len(games)
        self._games = games
        self._seatings = seatings
        self._until = 0
        self._waiting: list[list[int]] = [[] for _ in range(players)]
        # How much of each game's log each player has been sent.
        self._sent = [[0] * len(games) for _ in range(players)]

    def play_until(self, moves: int) -> None:
        """Sets going every game that is not over, until it has had so many moves."""
        self._until = moves
        for slot, game in enumerate(self._games):
            if not game.over:
                self._queue(slot, game)

    def waiting(self) -> bool:
        return any(self._waiting)

    def news(self, player: int, slot: int) -> bytes:
        """What the player has not yet been sent of that game's log."""
        sent = self._sent[player]
        news = self._games[slot].log(sent[slot])
        sent[slot] += len(news)
        return news

    def ask(self, player: int) -> tuple[bytes, list[bytes]]:
        """Makes the player's forced moves. Gives the other slots that wait for it, and for each
        its snapshot, then its news."""
        waiting = self._waiting[player]
        self._waiting[player] = []
        waiting.sort()
        slots: list[int] = []
        views: list[bytes] = []
        for slot in waiting:
            game = self._games[slot]
            if game.apply_if_forced():
                self._queue(slot, game)
            else:
                slots.append(slot)
                views.append(game.snapshot(game.turn))
                views.append(self.news(player, slot))
        return bytes(slots), views

    def answer(self, slots: bytes, codes: bytes) -> list[int]:
        """Makes a move in each game. Gives the slots whose move was not legal: `forfeit` those."""
        refused: list[int] = []
        for index in range(len(slots)):
            slot = slots[index]
            game = self._games[slot]
            try:
                game.apply_code(codes[index])
            except PalaceError:
                refused.append(slot)
            else:
                self._queue(slot, game)
        return refused

    def forfeit(self, slot: int, seat: int, cause: str) -> None:
        self._games[slot].forfeit(seat, cause)
        self.unfinished -= 1

    def _queue(self, slot: int, game: Game) -> None:
        if game.over:
            self.unfinished -= 1
        elif game.moves_made < self._until:
            self._waiting[self._seatings[slot][game.turn]].append(slot)
