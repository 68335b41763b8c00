"""What `palace serve` and `palace worker` share."""

import os
import signal
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

MAX_WORKERS = 256


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (
            text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most
        ):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return read


def add_workers_option(parser: ArgumentParser, least: int) -> None:
    parser.add_argument(
        "--workers",
        type=whole_number(least, MAX_WORKERS),
        default=min(max((os.cpu_count() or 1) - 1, 1), 4),  # a core is left for the site
        metavar="N",
        help="Celery workers that play tournament games (default: cores less one, 1 to 4)",
    )


def stop_on_signals() -> None:
    """Treat a service manager's stop as Ctrl-C, and heed Ctrl-C even when started with `&`."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)


@contextmanager
def running_workers(count: int) -> Iterator[None]:
    """Run `count` workers. The sandbox is built meanwhile, if need be, and their work waits."""
    import psutil

    from games.engine import build
    from palace_site.workers.supervisor import Supervisor

    if build.STATUS != "compiled":
        say(build.NOTICE)
    if not count:
        yield
        return
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        say("The workers run as root. To host for strangers, use an account with few rights.")
    stopping = threading.Event()
    try:
        with Supervisor(count):
            threading.Thread(target=_build_sandbox, args=[stopping], daemon=True).start()
            try:
                yield
            finally:
                stopping.set()
    finally:
        for builder in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                builder.kill()


def _build_sandbox(stopping: threading.Event) -> None:
    from bots.sandbox import SandboxError, prepare

    try:
        prepare(say)
    except SandboxError as error:
        if not stopping.wait(1):  # Ctrl-C reaches the builder too, which is no news
            say(f"Bots cannot run. {error}")


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
