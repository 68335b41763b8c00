"""What a bot asks of a network, and who answers. Nothing but a seat's snapshot is ever in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Final, Self

from games.engine import Allowance, Rules

# Besides a number of turns to look ahead.
SEARCH: Final = -2
ENCODE: Final = -1
VALUE: Final = 0
USUAL_TURNS: Final = 2
MAX_TURNS: Final = 50
MAX_OPTIONS: Final = 210  # face-up rows of four, from ten cards


@dataclass(slots=True)
class Question:
    """An option is a move's code, or the bag of a face-up row."""

    snapshot: bytes
    options: Sequence[int]
    turns: int
    playouts: int = 0
    seed: int = 0

    def to_text(self) -> str:
        numbers = " ".join(map(str, (self.turns, self.playouts, self.seed, *self.options)))
        return f"{numbers};{self.snapshot.decode('latin-1')}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Raises `ValueError` for anything that `Network` would not have written."""
        numbers, _, snapshot = text.partition(";")
        turns, playouts, seed, *options = (int(number[:18]) for number in numbers.split(" "))
        sound = SEARCH <= turns <= MAX_TURNS and min(playouts, seed, *options) >= 0
        if not sound or len(options) > MAX_OPTIONS or len(snapshot) > 2048:
            raise ValueError("This is not a question for a network.")
        return cls(snapshot.encode("latin-1"), options, turns, playouts, seed)


class Host(Allowance):
    """An allowance that has its questions answered somewhere else."""

    def consult(self, rules: Rules, weights: str, question: Question) -> Sequence[float]:
        raise NotImplementedError


def ask(allowance: Allowance, rules: Rules, weights: str, question: Question) -> Sequence[float]:
    if isinstance(allowance, Host):
        return allowance.consult(rules, weights, question)
    # It needs NumPy, which the sandbox lacks and most processes never use.
    answer = import_module("bots.learning.judge").answer_here(rules, weights, question)
    allowance.playouts -= answer.playouts
    numbers: Sequence[float] = answer.numbers
    return numbers
