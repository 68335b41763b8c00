"""The engine, beside OpenSpiel's crazy_eights

Two players throughout. OpenSpiel plays at random, driven from Python, and each of its actions
counts as a move, dealing and drawing included.
"""

from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from random import Random
from typing import Any

from games.engine import Allowance, Context, Game, Rules, build, run_playouts
from palace_site.benchmark import Figure, Unavailable, cpu_rates

GAMES_A_TURN = 50
ROLLOUTS = 1000


def measure(quick: bool) -> Iterator[Figure]:
    plain, careful = _Playouts(careful=()), _Playouts(careful=(0, 1))
    works = [plain.work, careful.work, _palace_from_python()]
    if crazy_eights := _load_crazy_eights():
        works.append(_openspiel_from_python(crazy_eights))
    in_playouts, with_care, from_python, *openspiel = cpu_rates(*works, seconds=0.1 if quick else 3)
    note = "" if build.STATUS == "compiled" else build.NOTICE
    yield Figure("Playouts inside evaluate", in_playouts, "moves/s", note=note)
    yield Figure("The same in whole games", in_playouts / plain.moves_a_game(), "games/s")
    yield Figure("Playouts with every seat careful", with_care, "moves/s")
    yield Figure("legal_moves and apply from Python", from_python, "moves/s")
    if not openspiel:
        raise Unavailable('To compare with OpenSpiel, install the extra: pip install ".[bench]"')
    yield Figure("OpenSpiel from Python", openspiel[0], "moves/s")
    yield Figure("Playouts against OpenSpiel", in_playouts / openspiel[0], "times", at_least=20)
    yield Figure("From Python against OpenSpiel", from_python / openspiel[0], "times", at_least=2)
    yield Figure(
        "The same, counting only its players' moves",
        from_python / (openspiel[0] * _share_by_players(crazy_eights)),
        "times",
        note="as for Palace, whose deals and draws are timed but not counted",
    )


class _Playouts(Allowance):
    """Evaluates the first move of one new game after another, and counts the moves played out."""

    def __init__(self, careful: tuple[int, ...]) -> None:
        super().__init__()
        self._careful = careful
        self._games = 0
        self._moves = 0

    def evaluate(self, rules: Rules, request: bytes, rollouts: int) -> list[float]:
        evaluation = run_playouts(rules, request, rollouts)
        self._games += evaluation.playouts
        self._moves += evaluation.moves
        return evaluation.chances

    def work(self) -> int:
        before = self._moves
        game = Game.new(Rules(), 2, self._games).start()
        game.view(game.turn, Context(self._games, self)).evaluate(ROLLOUTS, careful=self._careful)
        return self._moves - before

    def moves_a_game(self) -> float:
        return self._moves / self._games


def _palace_from_python() -> Callable[[], int]:
    rules, seeds, choice = Rules(), count(), Random(0).choice

    def work() -> int:
        moves = 0
        for _ in range(GAMES_A_TURN):
            game = Game.new(rules, 2, next(seeds)).start()
            while not game.over:
                game.apply(choice(game.legal_moves()))
                moves += 1
        return moves

    return work


def _load_crazy_eights() -> Any:
    try:
        return import_module("pyspiel").load_game("crazy_eights", {"players": 2})
    except ImportError:
        return None


def _share_by_players(game: Any) -> float:
    """The share of OpenSpiel's actions that a player makes, rather than chance."""
    choice, by_chance = Random(0).choice, []
    for _ in range(500):
        state = game.new_initial_state()
        while not state.is_terminal():
            by_chance.append(state.is_chance_node())
            state.apply_action(choice(state.legal_actions()))
    return by_chance.count(False) / len(by_chance)


def _openspiel_from_python(game: Any) -> Callable[[], int]:
    choice = Random(0).choice

    def work() -> int:
        moves = 0
        for _ in range(GAMES_A_TURN):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                moves += 1
        return moves

    return work
