"""Keeping a heat's rounds and its seating in step. Call these inside `lock_group`.

Every round that stands in a championship at several tables is the result of one table, and has
that table's players. Nobody sits at two tables in one heat.
"""

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.common.wording import headline
from games.models import Championship, Place, Player, Round, Table
from games.nights.standings import reckon
from games.standings import Outcome
from games.words import listed


def return_to_table(round_: Round, championship: Championship, outcome: Outcome[Player]) -> None:
    """A restored round takes its own table again, and a moved one the table of its players."""
    table = round_.table or _waiting_table(championship, outcome)
    if standing := table.rounds.filter(voided=False).exclude(pk=round_.pk).first():
        raise ValidationError(
            # Translators: the table is "Table 2 of heat 1", and the result is "Cy lost".
            _("%(table)s has another result: %(result)s. Void that one first.")
            % {"table": table, "result": headline(standing.outcome)}
        )
    championship.terms.check(outcome)
    round_.table, round_.playoff = table, table.playoff
    seat_as_played(table, outcome)


def seat_as_played(table: Table, outcome: Outcome[Player]) -> None:
    """Correcting who sat in a round corrects the seating too."""
    heat = Place.objects.filter(table__championship=table.championship_id, table__heat=table.heat)
    if taken := heat.exclude(table=table).filter(player__in=outcome.players).first():
        raise ValidationError(
            _("%(player)s sits at table %(table)s in that heat, and nobody can play at two tables.")
            % {"player": taken.player, "table": taken.table.number}
        )
    table.players.set(outcome.players)


def hand_over_places(duplicate: Player, into: Player) -> None:
    """For a merge."""
    same_heat = into.tables.filter(championship=OuterRef("championship"), heat=OuterRef("heat"))
    if table := duplicate.tables.filter(Exists(same_heat)).first():
        raise ValidationError(
            _(
                "%(players)s cannot be one person: both have a seat in heat %(heat)s "
                "of %(championship)s. Take one out of their round, or take the heat back."
            )
            % {
                "players": listed([duplicate, into]),
                "heat": table.heat,
                "championship": table.championship,
            }
        )
    Championship.objects.filter(tables__players=duplicate).update(night_state=None)  # may name them
    Place.objects.filter(player=duplicate).update(player=into)
    into.present_at.add(*duplicate.present_at.all())
    duplicate.present_at.clear()


def _waiting_table(championship: Championship, outcome: Outcome[Player]) -> Table:
    night, players = reckon(championship), {player.pk for player in outcome.players}
    played, awaited = {fact.table for fact in night.facts}, night.progress.awaited
    for table in night.seating:
        if table.heat in awaited and table.id not in played and set(table.players) == players:
            return Table.objects.get(pk=table.id)
    raise ValidationError(
        _(
            "%(championship)s is played at several tables, and %(players)s "
            "are not together at a table that is waiting for its result."
        )
        % {"championship": championship, "players": listed(outcome.players)}
    )
