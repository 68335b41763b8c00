"""The site's processes: one for each core, which uvicorn starts, watches and replaces."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string
from uvicorn import Config
from uvicorn.supervisors.multiprocess import SIGNALS, Multiprocess

from palace_site.proxies import behind

# Python runs one thread of a process at a time. On Windows a shared socket can block its takers.
PROCESSES = min(os.cpu_count() or 1, 4) if os.name == "posix" else 1
TURN_SECONDS = 0.001  # short turns, as a thread that waits for one may hold a write lock
OBJECTS_BETWEEN_COLLECTIONS = 10_000  # Python's 700 would look several times in each request
MAX_HEADER_BYTES = 64 << 10
HUNG_SECONDS = 60
STOP_SECONDS = 5  # for answers that are being made

logger = logging.getLogger(__name__)


class SiteProcesses(Multiprocess):
    """`run()` serves until Ctrl-C, and calls `when_ready` once every process answers."""

    def __init__(self, listener: socket.socket, when_ready: Callable[[], None]) -> None:
        config = Config(
            f"{__name__}:application",
            factory=True,
            workers=PROCESSES,
            loop="palace_site.server.connections:Loop",
            http="palace_site.server.connections:Connection",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # paths hold keys
            proxy_headers=False,
            headers=[("server", "Palace")],
            h11_max_incomplete_event_size=MAX_HEADER_BYTES,
            timeout_keep_alive=30,
            timeout_worker_healthcheck=HUNG_SECONDS,
        )
        # uvicorn would take these as orders, and so outlive the terminal that it ran in.
        others = {
            number: signal.getsignal(number)
            for number, name in SIGNALS.items()
            if name not in ("INT", "TERM", "BREAK")
        }
        super().__init__(config, [listener])
        for number, handler in others.items():
            signal.signal(number, handler)
        self._when_ready = when_ready
        self.failed = False

    def init_processes(self) -> None:
        os.environ["PYTHONSAFEPATH"] = "1"  # a random.py in the current folder must not be imported
        super().init_processes()
        self._drop_childrens_pipes()
        for process in self.processes:
            while not process.is_ready(HUNG_SECONDS):
                if self.signal_queue or process.exitcode is not None:
                    self.failed = not self.signal_queue
                    self.should_exit.set()
                    return
                time.sleep(0.05)
        self._when_ready()

    def keep_subprocess_alive(self) -> None:
        before, stopping = list(self.processes), self.should_exit.is_set()
        super().keep_subprocess_alive()
        self._drop_childrens_pipes()
        self.failed = self.should_exit.is_set() and not stopping
        for process in before:
            if process not in self.processes:
                logger.warning("A site process ended with status %s; replaced.", process.exitcode)

    def join_all(self) -> None:
        """Safe at any moment: what was acknowledged is in the database."""
        deadline = time.monotonic() + STOP_SECONDS
        for process in self.processes:
            process.process.join(max(deadline - time.monotonic(), 0))
            process.kill()
            process.join()

    def _drop_childrens_pipes(self) -> None:
        """While we hold both ends, one that dies as it is asked is waited for as if it hung."""
        for process in self.processes:
            process.child_conn.close()


def application() -> Callable[..., Any]:
    """What each process serves."""
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    site = import_string("palace_site.asgi.application")
    sys.setswitchinterval(TURN_SECONDS)
    reverse("healthz")  # loads every view, which the first visitor would otherwise wait for
    gc.freeze()  # what is loaded by now stays, so collections need not stop to look through it
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    return behind(settings.TRUSTED_PROXIES, site)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
