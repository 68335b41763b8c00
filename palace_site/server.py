"""The production web server: waitress, in one process for each core."""

import gc
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.urls import reverse
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from palace_site import children
from palace_site.wsgi import application

# Python runs one thread of a process at a time. Only POSIX can hand a child the listening socket.
PROCESSES = min(os.cpu_count() or 1, 4) if os.name == "posix" else 1
# After each query a thread waits its turn again, often holding a write lock meanwhile. Few threads
# and short turns keep those waits short.
THREADS = 4
TURN_SECONDS = 0.001
MAX_CONNECTIONS = 900  # every open phone keeps one; below the usual limit of 1,024 open files
MAX_REQUEST_BYTES = 256 << 20


def web_server(listener: socket.socket) -> BaseWSGIServer | MultiSocketServer:
    sys.setswitchinterval(TURN_SECONDS)
    reverse("healthz")  # loads every view, which the first visitor would otherwise wait for
    gc.freeze()  # what is loaded by now stays, so collections need not stop to look through it
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy = {
            "trusted_proxy": settings.TRUSTED_PROXY,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    return create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=MAX_CONNECTIONS,
        channel_timeout=30,
        max_request_body_size=MAX_REQUEST_BYTES,
        asyncore_use_poll=True,
        ident="Palace",
        **proxy,
    )


@contextmanager
def further_processes(listener: socket.socket) -> Iterator[None]:
    """While entered, they take connections from the same socket. The site needs none of them."""
    number = listener.fileno()
    others = [children.start(__name__, str(number), [number]) for _ in range(PROCESSES - 1)]
    try:
        yield
    finally:
        for other in others:
            children.stop(other)


if __name__ == "__main__":
    children.end_with_the_parent()
    web_server(socket.socket(fileno=int(sys.argv[1]))).run()
