"""Runs the user's own file in this process, where a debugger can reach it. Never for an upload."""

import random
import sys
from bdb import BdbQuit
from collections.abc import Callable
from contextlib import redirect_stdout
from time import thread_time
from typing import Any, TextIO, cast

from bots.sandbox.guest.session import Session
from bots.sandbox.instance import Stopped
from bots.sandbox.limits import FUEL_PER_NATIVE_SECOND
from bots.sandbox.meter import Meter, host_call_fee


class TrustedInstance:
    """Stands in for an `Instance`. Its fuel goes down only when the host takes some."""

    def __init__(self, serve: Callable[[str], str]) -> None:
        self.fuel = 0
        self.seconds = 0.0  # of the bot's own CPU time, for whoever charges it
        self._serve = serve
        self._since = 0.0
        self._session = Session(self._ask, interrupts=(KeyboardInterrupt, BdbQuit, Stopped))
        self._output = cast(TextIO, _Echo(self._session.deciding_aloud))
        self._random_state = random.getstate()

    def call(self, message: str) -> str:
        # Each bot has the global generator to itself, as it would in the sandbox.
        others = random.getstate()
        random.setstate(self._random_state)
        self._since = thread_time()
        try:
            with redirect_stdout(self._output):
                return self._session.call(message)
        except BdbQuit:
            raise KeyboardInterrupt from None
        finally:
            self.seconds += thread_time() - self._since
            self._random_state = random.getstate()
            random.setstate(others)

    def close(self) -> None:
        """There is nothing to free."""

    def _ask(self, request: str) -> str:
        self.seconds += thread_time() - self._since
        try:
            return self._serve(request)
        finally:
            self._since = thread_time()


class TimedMeter(Meter):
    """Takes a trusted bot's CPU time for fuel, so that `view.budget` falls as it computes.

    Time is unsteady, so it must never cost a game: it is charged only when the bot looks or has
    answered, and it leaves the decisions' own allowance alone.
    """

    _tank: TrustedInstance

    def close_after_loading(self) -> None:
        self._tank.seconds = 0
        super().close_after_loading()

    def share(self, slot: int) -> int:
        self._charge()
        return super().share(slot)

    def take_fee(self, characters: int) -> None:
        self._take(host_call_fee(characters))

    def close(self) -> None:
        self._charge()
        super().close()

    def _charge(self) -> None:
        seconds, self._tank.seconds = self._tank.seconds, 0
        self._take(round(seconds * FUEL_PER_NATIVE_SECOND))

    def _take(self, fuel: int) -> None:
        self._tank.fuel -= min(fuel, max(self._tank.fuel - self._extra, 0))


class _Echo:
    """Standard error, since standard output is for the results; and a copy for the records."""

    def __init__(self, keep: Callable[[str], None]) -> None:
        self._keep = keep

    def write(self, text: str) -> int:
        self._keep(text)
        return sys.stderr.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)
