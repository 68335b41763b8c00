"""Getting workers to the work that the database holds, without flooding the broker.

A task takes no arguments: it asks the database what most deserves doing. So one waiting message
is as good as a thousand, and a lost or repeated one does no harm.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

from celery import Task
from kombu.exceptions import KombuError

from bots.leases import DATABASE_DOWN
from bots.queues import QUICK

logger = logging.getLogger(__name__)


def nudge(task: "Task[[], None]") -> None:
    """Queue `task` unless a message already waits in its queue.

    Asking the broker, rather than remembering, also mends a broker that has lost its messages.
    """
    try:
        with task.app.pool.acquire(block=True) as broker:
            waiting = _count_messages(broker, getattr(task, "queue", QUICK))
        if not waiting:
            task.delay()
    except (KombuError, OSError) as error:
        logger.warning("The broker is unreachable, so %s waits: %s", task.name, error)


def keep_working(step: Callable[[], bool], seconds: float) -> None:
    """Repeat `step`, at least once, until it finds no work or the time is up."""
    deadline = time.monotonic() + seconds
    try:
        while step() and time.monotonic() < deadline:
            pass
    except DATABASE_DOWN as error:
        logger.warning("The database does not answer, so work waits: %s", error)


def _count_messages(broker: Any, queue: str) -> int:
    try:
        broker.ensure_connection(max_retries=0)
        return int(broker.default_channel.queue_declare(queue).message_count)
    except broker.connection_errors + broker.channel_errors as error:
        broker.collect()
        raise KombuError(str(error)) from error
