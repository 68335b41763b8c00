"""Telling open pages that a row has changed, by server-sent events.

An event holds the row's `revision`. The page then asks for what it may see, as it does when it
polls, unless that was drawn for it and sent just before. Each process has one thread that reads the
revisions of all the rows being watched, in one query a model. So news crosses processes and
machines with nothing but the database.
"""

import asyncio
import json
import logging
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from http import HTTPStatus
from typing import Any
from uuid import UUID

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import Error, connection
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

LOOK_SECONDS = 0.05
BEAT_SECONDS = 15  # the revision is repeated, so that a page can tell a dead stream
STREAM_SECONDS = 600  # then the page connects again, and its access is checked again
# Of one process. Pages beyond these poll, so streams cannot take every connection.
MOST_STREAMS = 400
MOST_OF_A_ROW = 60

Row = tuple[type[Model], UUID]
Listener = Callable[[int | None], object]  # is given None once the row has gone
Draw = Callable[[int], object]  # from a new revision, JSON for the page, or None

logger = logging.getLogger(__name__)


class Lookout:
    """Its thread runs only while someone listens."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._told: dict[Row, dict[Listener, int | None]] = {}
        self._running = False

    def has_room_for(self, row: Row) -> bool:
        with self._lock:
            streams = sum(map(len, self._told.values()))
            return streams < MOST_STREAMS and len(self._told.get(row, ())) < MOST_OF_A_ROW

    @contextmanager
    def telling(self, row: Row, listener: Listener) -> Iterator[None]:
        with self._lock:
            self._told.setdefault(row, {})[listener] = -1
            if not self._running:
                self._running = True
                threading.Thread(target=self._keep_looking, name="lookout", daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                del self._told[row][listener]
                if not self._told[row]:
                    del self._told[row]

    def _keep_looking(self) -> None:
        while rows := self._watched():
            try:
                self._tell(rows, _revisions(rows))
                time.sleep(LOOK_SECONDS)
            except Error as error:
                logger.warning("The database does not answer, so news waits: %s", error)
                connection.close()
                time.sleep(2)
        connection.close()

    def _watched(self) -> list[Row]:
        with self._lock:
            self._running = bool(self._told)
            return list(self._told)

    def _tell(self, rows: list[Row], revisions: dict[Row, int]) -> None:
        with self._lock:
            for row in rows:
                listeners, revision = self._told.get(row, {}), revisions.get(row)
                for listener, told in listeners.items():
                    if told != revision:
                        listeners[listener] = revision
                        with suppress(RuntimeError):  # its loop has closed
                            listener(revision)


_lookout = Lookout()


def news_of(request: HttpRequest, watched: Model, draw: Draw | None = None) -> HttpResponseBase:
    """A stream of the row's revisions, or else 204, which tells the page to poll.

    Under WSGI a stream would hold a thread, so there is none.
    """
    row = (type(watched), watched.pk)
    if not isinstance(request, ASGIRequest) or not _lookout.has_room_for(row):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    events = _events(row, draw)
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)


async def _events(row: Row, draw: Draw | None) -> AsyncIterator[str]:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    revision: int | None = None
    told: int | None = None

    def hear(latest: int | None) -> None:
        nonlocal revision
        revision = latest
        changed.set()

    until = loop.time() + STREAM_SECONDS
    with _lookout.telling(row, lambda latest: loop.call_soon_threadsafe(hear, latest)):
        yield "retry: 1000\n\n"
        while loop.time() < until:
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await changed.wait()
            changed.clear()
            if revision is None:
                return
            is_news, told = told not in (None, revision), revision
            drawn = await sync_to_async(_drawn)(draw, told) if draw and is_news else ""
            yield f"{drawn}data: {told}\n\n"


def _drawn(draw: Draw, revision: int) -> str:
    try:
        drawing = draw(revision)
    except Error:  # the page will ask, and be told what is wrong
        connection.close()
        return ""
    return "" if drawing is None else f"event: drawn\ndata: {json.dumps(drawing)}\n\n"


def _revisions(rows: list[Row]) -> dict[Row, int]:
    ids = defaultdict(list)
    for model, pk in rows:
        ids[model].append(pk)
    found: dict[Row, int] = {}
    with connection.cursor() as cursor:
        for model, pks in ids.items():
            cursor.execute(*_query(model, tuple(pks)))
            found |= {(model, UUID(str(pk))): revision for pk, revision in cursor.fetchall()}
    return found


@lru_cache(maxsize=8)
def _query(model: type[Model], pks: tuple[UUID, ...]) -> tuple[str, Any]:
    """Building it costs far more than running it."""
    rows = model._base_manager.filter(pk__in=pks).order_by().values_list("pk", "revision")
    return rows.query.sql_with_params()
