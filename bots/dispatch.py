"""Getting workers to the work that the database holds, without flooding the broker.

A task takes no arguments: it asks the database what most deserves doing. So one waiting message
is as good as a thousand, and a lost or repeated one does no harm.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

from celery import current_app
from kombu.exceptions import KombuError

from bots.leases import DATABASE_DOWN

logger = logging.getLogger(__name__)


def nudge(task: str, queue: str) -> None:
    """Send the task of that name, unless a message already waits in its queue.

    Asking the broker, rather than remembering, also mends a broker that has lost its messages.
    """
    try:
        with current_app.pool.acquire(block=True) as broker:
            waiting = _count_messages(broker, queue)
        if not waiting:
            current_app.send_task(task, queue=queue, ignore_result=True)
    except (KombuError, OSError) as error:
        logger.warning("The broker is unreachable, so %s waits: %s", task, error)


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
