"""Handing work to Celery.

A message is only a hint that the database holds work. Any app may define `tasks.sweep()`, which
every `palace worker` calls every few seconds to queue again whatever a lost message left waiting.
"""

import logging

from celery import Task
from django.db import transaction
from kombu.exceptions import OperationalError

QUICK = "quick"  # someone is waiting on it: an entry check, a bot's move in a person's game
BLOCKS = "blocks"  # tournament games

logger = logging.getLogger(__name__)


def send_after_commit(task: "Task[[], None]") -> None:
    """Queue `task` once the transaction commits. With the broker down, the work waits."""

    def send() -> None:
        try:
            task.delay()
        except (OperationalError, OSError) as error:
            logger.warning("The broker is unreachable, so %s waits: %s", task.name, error)

    transaction.on_commit(send)
