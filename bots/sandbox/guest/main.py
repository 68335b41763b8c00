"""The sandbox's entry point. It is imported only by the build, which saves the result."""

import gc

import wit_world  # type: ignore[import-not-found]  # generated from bot.wit

from bots.sandbox.guest.environment import install
from bots.sandbox.guest.heap import fill_holes
from bots.sandbox.guest.protocol import WATCH
from bots.sandbox.guest.session import Session
from bots.sandbox.guest.watching import watch

_session = Session(wit_world.ask)


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def call(self, message: str) -> str:
        if message == WATCH:
            watch(_session)
            return ""
        return _session.call(message)


install(_session)
# No bot should pay for the collector to walk all that has been imported.
gc.collect()
_filler = fill_holes()
gc.freeze()
