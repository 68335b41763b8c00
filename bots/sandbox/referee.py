"""Plays many games in lockstep, so that a bot gets all its pending decisions in one call.

A bot can tell in what order it is asked about its games, so that order follows from the public
moves alone. In particular a forced move takes a step like any other: hurrying it would give away
that a rival had no choice, and so something of its hand.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from bots.sandbox.bot import Usage
from bots.sandbox.failures import Failure
from bots.sandbox.limits import OVERTIME_AFTER
from bots.sandbox.printing import Printouts
from bots.sandbox.reports import describe_position
from games.engine import Game, PalaceError


class Player(Protocol):
    """What the referee needs of a `Bot`."""

    chooses: bool

    @property
    def said(self) -> Mapping[int, str]: ...
    @property
    def usage(self) -> Usage: ...
    def begin_overtime(self, seats: int) -> None: ...
    def close(self) -> None: ...
    def choose(self, slots: bytes, views: list[bytes], unfinished: int) -> bytes: ...
    def play(self, slots: bytes, views: list[bytes], unfinished: int) -> bytes: ...
    def failure(self, slot: int) -> Failure: ...


@dataclass(frozen=True)
class Forfeited:
    player: int
    slot: int
    failure: Failure


def play_games(
    games: Sequence[Game],
    seatings: Sequence[Sequence[int]],
    players: Sequence[Player],
    printouts: Printouts | None = None,
) -> list[Forfeited]:
    """Play each fresh game to its end. `seatings[slot][seat]` is an index into `players`.

    Forfeits with a traceback come first: a game that ended an instance, before those it took along.
    """
    referee = _Referee(games, seatings, players, printouts or Printouts())
    # Going by seat, never by index, treats a bot the same wherever it stands in the list.
    order = seatings[0]
    for player in order:
        referee.ask_face_up(player)
    # The very long games wait until the rest are over, so that those lose nothing by them.
    referee.play_until(OVERTIME_AFTER, order)
    if referee.unfinished:
        for each in players:
            each.begin_overtime(len(order))
        referee.play_until(games[0].rules.move_limit, order)
    return sorted(referee.forfeits, key=lambda forfeit: not forfeit.failure.traceback)


class _Referee:
    def __init__(
        self,
        games: Sequence[Game],
        seatings: Sequence[Sequence[int]],
        players: Sequence[Player],
        printouts: Printouts,
    ) -> None:
        self.unfinished = len(games)
        self.forfeits: list[Forfeited] = []
        self._games = games
        self._seatings = seatings
        self._players = players
        self._printouts = printouts
        self._until = 0
        self._waiting: list[list[int]] = [[] for _ in players]
        # How much of each game's log each player has been sent.
        self._sent = [[0] * len(games) for _ in players]

    def ask_face_up(self, player: int) -> None:
        games = self._games
        seats = {
            slot: self._seatings[slot].index(player)
            for slot, game in enumerate(games)
            if not game.over
        }
        if not seats or not self._players[player].chooses:
            for slot, seat in seats.items():
                games[slot].choose_face_up(seat)
            return
        views: list[bytes] = []
        for slot, seat in seats.items():
            views += (games[slot].snapshot(seat), games[slot].log())
            self._sent[player][slot] = len(views[-1])
        rows = self._players[player].choose(bytes(seats), views, self.unfinished)
        for slot, text in self._players[player].said.items():
            self._printouts.add(slot, seats[slot], 0, text)
        size = games[0].rules.table_cards
        for number, (slot, seat) in enumerate(seats.items()):
            try:
                games[slot].choose_face_up(seat, list(rows[number * size : (number + 1) * size]))
            except PalaceError:
                self._forfeit(player, slot, seat)

    def play_until(self, moves: int, order: Sequence[int]) -> None:
        """Play each game until it is over or has had so many moves."""
        self._until = moves
        for slot, game in enumerate(self._games):
            if not game.over:
                self._queue(slot, game)
        while any(self._waiting):
            for player in order:
                self.step(player)

    def step(self, player: int) -> None:
        """Make one move in every game that waits for this player."""
        games, sent = self._games, self._sent[player]
        waiting, self._waiting[player] = sorted(self._waiting[player]), []
        slots = bytearray()
        views: list[bytes] = []
        for slot in waiting:
            game = games[slot]
            legal = game.legal_moves()
            if len(legal) == 1:
                game.apply(legal[0])
                self._queue(slot, game)
            else:
                news = game.log(sent[slot])
                sent[slot] += len(news)
                slots.append(slot)
                views += (game.snapshot(game.turn), news)
        if not slots:
            return
        codes = self._players[player].play(bytes(slots), views, self.unfinished)
        for slot, text in self._players[player].said.items():
            self._printouts.add(slot, games[slot].turn, games[slot].moves_made + 1, text)
        for slot, code in zip(slots, codes, strict=True):
            game = games[slot]
            try:
                game.apply_code(code)
            except PalaceError:
                self._forfeit(player, slot, game.turn)
            else:
                self._queue(slot, game)

    def _queue(self, slot: int, game: Game) -> None:
        if game.over:
            self.unfinished -= 1
        elif game.moves_made < self._until:
            self._waiting[self._seatings[slot][game.turn]].append(slot)

    def _forfeit(self, player: int, slot: int, seat: int) -> None:
        game = self._games[slot]
        failure = replace(
            self._players[player].failure(slot),
            position=describe_position(game.view(seat)),
            move=game.moves_made,
        )
        # Records are public and a bot's words are not, so the record gets only the kind of cause.
        game.forfeit(seat, failure.cause)
        self.forfeits.append(Forfeited(player, slot, failure))
        self.unfinished -= 1
