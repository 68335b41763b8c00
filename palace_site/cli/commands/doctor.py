"""Report on the database, disk, broker, workers, sandbox and engine. Exits 1 on a fault."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from palace_site.cli.database import set_up_django
from palace_site.cli.workers import say


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def run(args: Namespace) -> int:
    set_up_django()
    from palace_site import checkup

    checks: dict[str, Callable[[], str]] = {
        "Database": checkup.database,
        "Disk": checkup.disk,
        "Broker": checkup.broker,
        "Workers": checkup.workers,
        "Sandbox": partial(checkup.sandbox, say),
        "Engine": checkup.engine,
    }
    status = 0
    for part, check in checks.items():
        try:
            print(f"{part:9} ok     {check()}", flush=True)
        except checkup.Fault as fault:
            status = 1
            print(f"{part:9} FAULT  {fault}", flush=True)
            if fault.mend:
                print(f"{'':16} {fault.mend}", flush=True)
    return status
