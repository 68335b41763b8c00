"""One Celery worker process: `python -m palace_site.workers.process QUEUE`.

It uses the solo pool, and the supervisor starts as many as are wanted. So nothing forks a process
that holds WebAssembly threads, a busy worker reserves no second task, and Windows needs no other
arrangement.
"""

import os
import sys
import warnings

from celery.exceptions import SecurityWarning

from bots.queues import BLOCKS
from palace_site.celery import app
from palace_site.children import end_with_the_parent

BLOCK_NICENESS = 10  # tournaments take what the site and its waiting visitors leave


def main(queue: str) -> None:
    end_with_the_parent()
    if queue == BLOCKS and hasattr(os, "nice"):
        os.nice(BLOCK_NICENESS)
    warnings.simplefilter("ignore", SecurityWarning)  # about root: the command says it once
    app.worker_main(
        [
            "--quiet",
            "worker",
            "--pool=solo",
            f"--queues={queue}",
            f"--hostname={queue}-{os.getpid()}@%h",
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
        ]
    )


if __name__ == "__main__":
    main(sys.argv[1])
