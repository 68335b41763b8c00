"""What a walkover does to a playoff that is already seated. Call these inside `lock_group`.

The other tables play on undisturbed. Someone who is left alone at a table goes through: a bye.
"""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.models import Table, Walkover
from games.nights.standings import reckon


def give_up_seat(walkover: Walkover) -> None:
    """Fills in the walkover, and leaves it to be saved."""
    night, player = reckon(walkover.championship), walkover.player
    walkover.heat = night.heats[-1].number + 1
    if not night.progress.awaited:
        return
    heat = night.progress.awaited[0]
    walkover.heat = heat + 1
    table = walkover.championship.tables.filter(heat=heat, players=player).first()
    if table is None:
        return
    if result := next((fact for fact in night.facts if fact.table == table.pk), None):
        if result.outcome.loser == player.pk:
            raise ValidationError(
                _("%(player)s lost at table %(table)s, and is out already.")
                % {"player": player, "table": table.number}
            )
        return
    walkover.heat, walkover.table = heat, table.number
    table.players.remove(player)
    if table.players.count() == 1:
        walkover.bye = table.players.get()
        table.delete()


def return_to_seat(walkover: Walkover) -> None:
    """Unless their table has been played without them."""
    night = walkover.championship
    heat = night.tables.filter(heat=walkover.heat or 0, playoff=True)
    if walkover.table is None or (other := heat.first()) is None:
        return
    if heat.filter(players=walkover.player).exists():
        return
    table = heat.filter(number=walkover.table).first()
    closing = night.walkovers.filter(heat=walkover.heat, table=walkover.table).exclude(bye=None)
    alone = closing.values_list("bye", flat=True).first()
    if table is None and alone and not heat.filter(players=alone).exists():
        table = Table.objects.create(
            championship=night,
            heat=other.heat,
            number=walkover.table,
            playoff=True,
            after_heats=other.after_heats,
        )
        table.players.add(alone)
        closing.update(bye=None)
    if table and not table.rounds.filter(voided=False).exists():
        table.players.add(walkover.player)
