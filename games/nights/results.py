"""Taking the result of one table in a heat. Its refusals are lazy, as a tap's must be."""

from dataclasses import replace
from datetime import date, datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from games.common.wording import headline
from games.common.writing import lock_group
from games.models import Group, Player, Round, Table
from games.nights.state import state_of, store_state
from games.scoring.championships.services import make_way_for_tonight, settle
from games.scoring.rounds.adding import find_repeat, new_round
from games.scoring.rounds.reports import Report
from games.scoring.rounds.storage import store_round
from games.standings import Outcome, Part
from games.words import listed


def log_result(
    group: Group,
    table: Table,
    report: Report,
    *,
    uuid: UUID | None = None,
    played_at: datetime | None = None,
    on: date | None = None,
) -> tuple[Round, bool]:
    """As `log_round`. The report need not list the players. A second that agrees is a repeat."""
    with lock_group(group):
        if stored := find_repeat(group, uuid):
            return stored, False
        table = _reloaded(table)
        night, seated = table.championship, list(table.players.all())
        if not (report.players or report.order):
            report = replace(report, players=seated)
        outcome = report.outcome(group, played_at)
        if set(seated) != set(outcome.players):
            raise ValidationError(
                # Translators: the table is "Table 2 of heat 1" or "Table 2 of the playoff".
                gettext_lazy(
                    "%(table)s seats %(players)s, so its round must have exactly those players."
                ),
                params={"table": table, "players": lazy(listed, str)(seated)},
            )
        night.terms.check(outcome)
        if stored := _reported_already(table, outcome):
            return stored, False
        state = state_of(night)
        if table.heat not in state.awaited:
            raise ValidationError(
                # Translators: the table is "Table 2 of heat 1" or "Table 2 of the playoff".
                gettext_lazy("%(table)s is no longer needed, because the standings have changed."),
                params={"table": table},
            )
        round_ = new_round(group, uuid, played_at, on)
        round_.championship, round_.table, round_.playoff = night, table, table.playoff
        store_round(round_, outcome)
        round_.part = Part.PLAYOFF if table.playoff else Part.ORDINARY
        if _still_playing(table):
            store_state(night, state)
        elif state.left > 1:
            store_state(night, state.after(table.heat))
        else:  # only the end of the last heat, or of a playoff, can decide the title
            settle(night)
        if on and on < group.today():
            make_way_for_tonight(night)
        return round_, True


def _still_playing(table: Table) -> bool:
    """Whether any table of its heat has no result."""
    result = Round.objects.filter(table=OuterRef("pk"), voided=False)
    return table.championship.tables.filter(~Exists(result), heat=table.heat).exists()


def _reloaded(table: Table) -> Table:
    fresh = Table.objects.select_related("championship").filter(pk=table.pk).first()
    if fresh is None:
        raise ValidationError(
            gettext_lazy("That table’s heat has been taken back. Look at the new seating.")
        )
    return fresh


def _reported_already(table: Table, outcome: Outcome[Player]) -> Round | None:
    """The table's round, if this is a second report of it. One that disagrees is refused."""
    standing = table.rounds.filter(voided=False).first()
    if standing and not standing.outcome.resembles(outcome):
        raise ValidationError(
            # Translators: the table is "Table 2 of heat 1", and the result is "Cy lost".
            gettext_lazy(
                "%(table)s already has a result: %(result)s. "
                "If that is wrong, the organiser can correct it."
            ),
            params={"table": table, "result": lazy(headline, str)(standing.outcome)},
        )
    return standing
