"""The host's side of one bot's networks: it keeps them, and charges for their answers."""

from importlib import import_module
from typing import Any

from bots.learning.questions import ENCODE, Question
from bots.learning.weights import read_weights
from bots.sandbox.guest import protocol
from bots.sandbox.meter import Meter
from games.engine import PalaceError, Rules


class Networks:
    """Both methods raise `ValueError` for a request that our own guest would not have sent."""

    def __init__(self, rules: Rules, meter: Meter) -> None:
        self._rules = rules
        self._meter = meter
        self._scorers: dict[str, Any] = {}

    def keep(self, body: str) -> str:
        """The fee for so long a request covers reading it."""
        shelf, weights = body[:1], body[1:]
        if not shelf or shelf not in protocol.SHELVES:
            raise ValueError("There is no such shelf.")
        self._scorers[shelf] = _judge().Scorer(read_weights(weights))
        return ""

    def consult(self, slot: int, body: str) -> str:
        """The judge sees only the question, so it can tell the bot nothing it does not know."""
        judge, question = _judge(), Question.from_text(body[1:])
        scorer = self._scorers.get(body[0])
        if scorer is None and question.turns != ENCODE:
            raise ValueError("That shelf is empty.")
        price = judge.price(scorer, question)
        if not self._meter.spend(slot, price):
            return (
                f"{protocol.OVER_BUDGET}This costs up to {price} playouts, more than is left: "
                f"view.budget is {self._meter.share(slot)}."
            )
        try:
            answer = judge.answer(self._rules, scorer, question)
        except PalaceError as error:
            return protocol.REFUSED + str(error)
        self._meter.give_back(price - answer.playouts)
        return " ".join(map(repr, answer.numbers))


def _judge() -> Any:
    """NumPy is loaded only by a process that meets a network."""
    return import_module("bots.learning.judge")
