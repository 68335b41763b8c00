"""Work that waits in the database, and survives the worker that took it.

A worker claims a row with a short lease and renews it while it works. If the worker dies the
lease runs out, and the row can be claimed again. Times come from the database's clock, so workers
on different machines need not agree on the time.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.db import DatabaseError, InterfaceError, connection, models
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

LEASE = timedelta(seconds=8)
RENEW_EVERY = timedelta(seconds=2)
PAUSE_AFTER_STRIKE = timedelta(seconds=1)

# A strike is an attempt that went wrong while the service around it stayed up: an exception, or
# the death of that one process. An outage is no strike, however often it comes.
MAX_STRIKES = 5
# Work that takes the whole worker down with it looks like an outage, and must still end.
MAX_CLAIMS = 30

DATABASE_DOWN = (DatabaseError, InterfaceError)
UNHELD = Q(held_until=None) | Q(held_until__lt=Now())

logger = logging.getLogger(__name__)


class Leased(models.Model):
    holder = models.CharField(max_length=64, blank=True, editable=False)  # a task's id
    held_until = models.DateTimeField(null=True, editable=False)
    claims = models.PositiveSmallIntegerField(default=0, editable=False)
    strikes = models.PositiveSmallIntegerField(default=0, editable=False)
    last_error = models.CharField(max_length=300, blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def hopeless(self) -> bool:
        return self.strikes >= MAX_STRIKES or self.claims > MAX_CLAIMS

    @property
    def why_hopeless(self) -> str:
        return self.last_error or "the worker stopped each time it tried"


Row = TypeVar("Row", bound=Leased)


def claim_first(waiting: QuerySet[Row], holder: str) -> Row | None:
    """Take the first of these rows that nobody holds. Of two workers who race, one gets it."""
    unheld = waiting.filter(UNHELD)
    while (pk := unheld.values_list("pk", flat=True).first()) is not None:
        taken = {"holder": holder, "held_until": Now() + LEASE, "claims": F("claims") + 1}
        if unheld.filter(pk=pk).update(**taken):
            return waiting.model._default_manager.get(pk=pk)
    return None


def strike(waiting: QuerySet[Row], holder: str, error: BaseException) -> None:
    """Count a failed attempt against what `holder` held, and free it for another try."""
    waiting.filter(holder=holder).update(
        holder="",
        held_until=Now() + PAUSE_AFTER_STRIKE,
        strikes=F("strikes") + 1,
        # Only the kind: the reason is public, and a message could quote a path or a bot's source.
        last_error=f"the worker failed with {type(error).__name__}",
    )


@contextmanager
def renewing(row: Leased) -> Iterator[None]:
    """Keep the lease on `row` for as long as the body runs."""
    held = type(row)._default_manager.filter(pk=row.pk, holder=row.holder)
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEW_EVERY.total_seconds()):
            try:
                held.update(held_until=Now() + LEASE)
            except DATABASE_DOWN as error:
                logger.warning("A lease could not be renewed: %s", error)
                connection.close()
        connection.close()

    thread = threading.Thread(target=renew, name="lease", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
