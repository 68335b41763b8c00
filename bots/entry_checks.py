"""Running the entry check on uploads."""

from django.db import transaction
from django.db.models import QuerySet

from bots.models import Bot, Version
from bots.sandbox import CheckReport, Failure, check_bot
from games.work import leases


def waiting() -> QuerySet[Version]:
    return Version.objects.filter(status=Version.Status.CHECKING).order_by("created_at")


def next_in_line() -> QuerySet[Version]:
    """An author's uploads go one at a time, so that a heap of them holds up nobody else."""
    busy = waiting().exclude(leases.UNHELD).values_list("bot__author", flat=True)
    return waiting().exclude(bot__author__in=list(busy))


def check_next() -> bool:
    """Check the upload that has waited longest. False if there is none to take."""
    version = leases.claim_first(next_in_line())
    if version is None:
        return False
    with leases.striking(version):
        if version.hopeless:
            report = _giving_up(version)
        else:
            report = check_bot(version.source, pulse=lambda: leases.renew(version))
        record_report(version, report)
    return True


@transaction.atomic
def record_report(version: Version, report: CheckReport) -> None:
    """Settle a version, once. Checks may end in any order: the highest ready number is current."""
    bot = Bot.objects.select_for_update(no_key=True).get(pk=version.bot_id)
    status = Version.Status.READY if report.ok else Version.Status.REJECTED
    waiting().filter(pk=version.pk).update(status=status, report=report.to_json(), holder="")
    bot.current = bot.versions.filter(status=Version.Status.READY).only("pk", "bot").first()
    bot.save(update_fields=["current"])


def _giving_up(version: Version) -> CheckReport:
    message = (
        f"The site could not run the entry check: {version.why_hopeless}. "
        "This may be no fault of the bot's; upload it again later."
    )
    return CheckReport.refusing(Failure(cause="crash", message=message))
