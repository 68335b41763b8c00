"""Run Celery workers, without the site."""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from palace_site.cli.database import open_database
from palace_site.cli.workers import add_workers_option, running_workers, stop_on_signals


def add_arguments(parser: ArgumentParser) -> None:
    add_workers_option(parser, least=1)


def run(args: Namespace) -> int:
    stop_on_signals()
    open_database()
    from palace_site.storage.housekeeping import housekeeping

    with suppress(KeyboardInterrupt), housekeeping(), running_workers(args.workers):
        print(f"Workers running: {args.workers}. Ctrl-C stops them.", file=sys.stderr)
        while True:
            time.sleep(3600)
    return 0
