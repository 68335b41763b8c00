"""Which connections are let in, and when a silent one is closed.

uvicorn accepts until the process has no files left, and waits for ever on a visitor who stops
sending or reading. Both are mended through its `loop` and `http` options.
"""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 2_000
SPARE_FILES = 80  # for the database, templates, the broker and child processes
SENDER_PATIENCE = 60  # seconds for a request's headers, and for each further part of its body
READER_PATIENCE = 600  # a download may be paused
CROWDED_PATIENCE = 1  # for either, while a newcomer waits for a place
UNSENT_BYTES = 128 << 10

logger = logging.getLogger(__name__)


def capacity() -> int:
    """How many connections this process can hold, once it has asked for the files that it may."""
    if sys.platform == "win32":
        return 500  # select() watches at most 512 sockets there
    import resource  # noqa: PLC0415 (Windows has none)

    wanted = 2 * MOST_CONNECTIONS + SPARE_FILES  # a connection may have a body in a file
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return MOST_CONNECTIONS
    allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
    return max((allowed - SPARE_FILES) // 2, 1)


class Connection(H11Protocol):
    """Knows how long its visitor has kept it waiting."""

    closed = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._stirred = time.monotonic()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.closed = True

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._in_request():  # so headers that come a byte at a time gain nothing
            self._stirred = time.monotonic()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stirred = time.monotonic()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stirred = time.monotonic()

    def on_response_complete(self) -> None:
        self._stirred = time.monotonic()
        super().on_response_complete()

    def shutdown(self) -> None:
        """Only an answer that is still being made is worth waiting for."""
        if self._in_request() and not (self.cycle.more_body or self.cycle.response_started):
            super().shutdown()
        else:
            self.transport.abort()

    def kept_waiting(self) -> float:
        """In seconds; none while the next move is the site's."""
        if self._has_unread() or not self._in_request() or self.cycle.more_body:
            return time.monotonic() - self._stirred
        return 0

    def is_overdue(self) -> bool:
        return self.kept_waiting() > (READER_PATIENCE if self._has_unread() else SENDER_PATIENCE)

    def _in_request(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _has_unread(self) -> bool:
        return self.transport.get_write_buffer_size() > 0


class Door:
    """Lets in as many as fit. The rest wait in the system's queue, which costs no file.

    It stands where uvicorn expects an `asyncio.Server`.
    """

    def __init__(self, listener: socket.socket, connection: Callable[[], Connection]) -> None:
        listener.setblocking(False)
        self._listener, self._connection = listener, connection
        self._capacity = capacity()
        self._inside: list[Connection] = []
        self._tasks = [asyncio.create_task(self._admit()), asyncio.create_task(self._patrol())]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        asyncio.get_running_loop().remove_reader(self._listener)

    async def wait_closed(self) -> None:
        await asyncio.wait(self._tasks)

    async def _admit(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                newcomer, _ = await loop.sock_accept(self._listener)
                await self._let_in(newcomer)
            except ConnectionError:
                continue  # it left while it waited
            except OSError as error:
                logger.warning("Cannot take a connection: %s", error)
                await asyncio.sleep(0.1)

    async def _let_in(self, newcomer: socket.socket) -> None:
        connection = self._connection()
        while len(connection.tasks) > self._capacity:  # with those whose senders have hung up
            await asyncio.sleep(0.02)
        await self._make_room()
        _tune(newcomer)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: connection, newcomer)
        self._inside.append(connection)

    async def _make_room(self) -> None:
        while len(self._inside) >= self._capacity and len(self._still_inside()) >= self._capacity:
            idlest = max(self._inside, key=Connection.kept_waiting)
            if idlest.kept_waiting() > CROWDED_PATIENCE:
                idlest.transport.abort()
                await asyncio.sleep(0)
            else:
                await asyncio.sleep(0.02)

    async def _patrol(self) -> None:
        while True:
            await asyncio.sleep(1)
            for connection in filter(Connection.is_overdue, self._still_inside()):
                connection.transport.abort()

    def _still_inside(self) -> list[Connection]:
        self._inside = [connection for connection in self._inside if not connection.closed]
        return self._inside


class Loop(asyncio.SelectorEventLoop):
    async def create_server(  # type: ignore[override]
        self, protocol_factory: Callable[[], Connection], *, sock: socket.socket, **options: Any
    ) -> Door:
        return Door(sock, protocol_factory)


def _tune(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Or the system would take megabytes for a paused reader, all of which we must first make.
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)
