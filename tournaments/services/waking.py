"""Telling workers that there are games to play.

The task is named and not imported, since the tasks' module imports the services.
"""

from functools import partial

from django.db import transaction

from bots.dispatch import nudge
from bots.queues import BLOCKS

PLAY_BLOCKS = "tournaments.tasks.play_blocks"


def wake_workers() -> None:
    """One message at most. The worker that takes it wakes the next, while there is more to play."""
    transaction.on_commit(partial(nudge, PLAY_BLOCKS, BLOCKS))
