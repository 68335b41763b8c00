"""Runs the user's own file in this process, where a debugger can reach it. Never for an upload."""

import random
import sys
from bdb import BdbQuit
from collections.abc import Callable
from contextlib import redirect_stdout

from bots.sandbox.guest.session import Session
from bots.sandbox.instance import Stopped


class TrustedInstance:
    """Stands in for an `Instance`. Its fuel goes down only when the host takes some."""

    def __init__(self, serve: Callable[[str], str]) -> None:
        self.fuel = 0
        self._session = Session(serve, interrupts=(KeyboardInterrupt, BdbQuit, Stopped))
        self._random_state = random.getstate()

    def call(self, message: str) -> str:
        # Each bot has the global generator to itself, as it would in the sandbox.
        others = random.getstate()
        random.setstate(self._random_state)
        try:
            with redirect_stdout(sys.stderr):  # standard output is for the results
                return self._session.call(message)
        except BdbQuit:
            raise KeyboardInterrupt from None
        finally:
            self._random_state = random.getstate()
            random.setstate(others)

    def close(self) -> None:
        """There is nothing to free."""
