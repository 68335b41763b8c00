from celery import shared_task

from bots import checks
from bots.dispatch import keep_working, nudge
from bots.queues import QUICK


@shared_task
def check_uploads() -> None:
    # One check a message, so that a bot's move in a person's game can go between two checks.
    keep_working(checks.check_next, seconds=0)
    sweep()


def sweep() -> None:
    if checks.next_in_line().exists():
        nudge(check_uploads.name, QUICK)
