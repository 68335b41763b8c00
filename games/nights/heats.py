"""Running a championship at several tables: who is there, and who sits where."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.log import NamedChampionship, note
from games.common.writing import lock_group
from games.engine import Rules
from games.groups.players import known_players, players_named
from games.limits import MAX_HEATS, MAX_PRESENT, MAX_TABLES
from games.models import Championship, Group, Place, Player, Table
from games.names import Directory
from games.nights.labels import HeatLabel
from games.nights.log_lines import SeatingTakenBack, SeatsSwapped
from games.nights.queries import HeatView, night_of
from games.nights.standings import NightReckoning, Seating, reckon
from games.scoring.championships.services import (
    check_length,
    reload_championship,
    settle,
    start_championship,
)
from games.seating import seat_numbered
from games.standings import MIN_TABLE, Terms
from games.words import listed


def start_night(
    group: Group, terms: Terms, rules: Rules, name: str = "", players: Sequence[str] = ()
) -> Championship:
    with lock_group(group):
        championship = start_championship(group, terms, rules, name)
        set_present(championship, players)
        return championship


def set_present(championship: Championship, names: Sequence[str]) -> None:
    """These, and nobody else, are seated from the next heat on."""
    with _running(championship):
        championship.present.clear()
        _admit(championship, names)


def sign_in(championship: Championship, names: Sequence[str]) -> list[Player]:
    """A name that is here already is refused, for it may be a second person's."""
    with _running(championship):
        if championship.finished:
            raise ValidationError(_("%(championship)s is over.") % {"championship": championship})
        known = known_players(championship.group, names).values()
        if here := championship.present.filter(pk__in=[player.pk for player in known]):
            raise ValidationError(
                _("Already signed in: %(players)s. Add an initial to tell two people apart.")
                % {"players": listed(here)}
            )
        return _admit(championship, names)


def set_here(championship: Championship, player: Player, here: bool) -> None:
    """Someone leaves, or comes back. A seat that they have already stays theirs."""
    with _running(championship):
        name = championship.group.players.filter(pk=player.pk).values_list("name").first()
        if name is None:
            raise ValidationError(
                _("%(player)s has just been merged into another player.") % {"player": player}
            )
        if here:
            _admit(championship, name)
        else:
            championship.present.remove(player)


def seat_next_heat(championship: Championship, names: Sequence[str] | None = None) -> int:
    """Seat those present, or in a playoff those still in. Returns the heat's number."""
    with _running(championship):
        night = reckon(championship)
        _check_all_in(championship, night)
        if names is not None:
            set_present(championship, names)
        playoff = night.progress.in_playoff
        present = championship.present.values_list("pk", flat=True)
        players = sorted(night.progress.contenders if playoff else present)
        if len(players) < MIN_TABLE:
            raise ValidationError(
                _("A heat needs at least %(least)s people. Sign them in first.")
                % {"least": MIN_TABLE}
            )
        needless = {heat.number for heat in night.heats if not heat.results}
        championship.tables.filter(heat__in=needless).delete()
        kept = [table for table in night.seating if table.heat not in needless]
        heat = _seat(championship, kept, players, night.progress.rounds if playoff else None)
        settle(championship)
        return heat


def take_back_heat(championship: Championship, number: int, by: str = "") -> None:
    """Remove the latest heat's seating, so that it can be drawn again for whoever is there."""
    with _running(championship):
        heats = night_of(championship).heats
        if not heats or heats[-1].number != number:
            raise ValidationError(_("Only the latest heat can be taken back."))
        if not heats[-1].unplayed:
            if heats[-1].playoff:
                words = _("Playoff %(heat)s has results. Void them first.")
            else:
                words = _("Heat %(heat)s has results. Void them first.")
            raise ValidationError(words % {"heat": heats[-1].label.place})
        championship.tables.filter(heat=number).delete()
        note(championship.group, SeatingTakenBack(NamedChampionship.of(championship), number), by)
        settle(championship)


def swap_seats(
    championship: Championship, one: str, other: str, heat: int | None = None, by: str = ""
) -> None:
    """Two people change tables in the current heat. `heat` is the one that the asker saw."""
    with _running(championship):
        current = night_of(championship).current
        if current is None or heat not in (None, current.number):
            raise ValidationError(_("That heat is not being played. Look at the seating again."))
        first, second = (_unplayed_place(current, name) for name in (one, other))
        if first.table_id == second.table_id:
            raise ValidationError(_("Choose people at two different tables."))
        for place in (first, second):
            if place.player.kept_table == place.table.number:
                raise ValidationError(
                    _("%(player)s is kept at table %(table)s. Let them move first.")
                    % {"player": place.player, "table": place.table.number}
                )
        first.table_id, second.table_id = second.table_id, first.table_id
        first.save()
        second.save()
        night, swapped = NamedChampionship.of(championship), (first.player.name, second.player.name)
        note(
            championship.group,
            SeatsSwapped(night, current.playoff, current.label.place, swapped),
            by,
        )


def check_no_gap(championship: Championship) -> None:
    """Before finishing early: only the latest heat may be left unfinished."""
    night = reckon(championship)
    if (awaited := night.progress.awaited) and any(
        heat.number > awaited[0] and not (heat.playoff or heat.playing) for heat in night.heats
    ):
        _check_all_in(championship, night)


def check_night_size(tables: Sequence[tuple[int, bool]] = (), present: int = 0) -> None:
    """The limits of a night, however it is made. A table is its heat, and whether it plays off."""
    agreed = Counter(heat for heat, playoff in tables if not playoff)
    if len(agreed) > MAX_HEATS:
        raise ValidationError(
            _("A championship has at most %(most)s heats before its playoff.") % {"most": MAX_HEATS}
        )
    if present > MAX_PRESENT:
        raise ValidationError(_("A heat seats at most %(most)s people.") % {"most": MAX_PRESENT})
    if max(agreed.values(), default=0) > MAX_TABLES:
        raise ValidationError(_("A heat has at most %(most)s tables.") % {"most": MAX_TABLES})
    check_length(len(tables))


def no_heats(championship: Championship) -> str:
    words = _("%(championship)s is played at one table, and has no heats.")
    return words % {"championship": championship}


@contextmanager
def _running(championship: Championship) -> Iterator[None]:
    with lock_group(championship.group):
        reload_championship(championship)
        if not championship.table_size:
            raise ValidationError(no_heats(championship))
        yield


def _admit(championship: Championship, names: Sequence[str]) -> list[Player]:
    known = players_named(championship.group, names)
    players = [known[name] for name in names]
    if len(set(players)) < len(players):
        twice = next(player for player in players if players.count(player) > 1)
        raise ValidationError(
            _("%(player)s is named twice. Add an initial to tell two people apart.")
            % {"player": twice}
        )
    championship.present.add(*players)
    check_night_size(present=championship.present.count())
    return players


def _check_all_in(championship: Championship, night: NightReckoning) -> None:
    if night.progress.finished:
        raise ValidationError(
            _("%(championship)s is over, so it has no more heats.") % {"championship": championship}
        )
    if night.progress.awaited:
        heat, played = night.progress.awaited[0], {fact.table for fact in night.facts}
        numbers = [t.number for t in night.seating if t.heat == heat and t.id not in played]
        raise ValidationError(_no_result_yet(night.labels[heat], numbers))


def _no_result_yet(heat: HeatLabel, tables: list[int]) -> str:
    if heat.playoff:
        words = ngettext(
            "Playoff %(heat)s has no result yet from table %(tables)s.",
            "Playoff %(heat)s has no result yet from tables %(tables)s.",
            len(tables),
        )
    else:
        words = ngettext(
            "Heat %(heat)s has no result yet from table %(tables)s.",
            "Heat %(heat)s has no result yet from tables %(tables)s.",
            len(tables),
        )
    return words % {"heat": heat.place, "tables": listed(tables)}


def _seat(
    championship: Championship, seating: list[Seating], players: list[int], after_heats: int | None
) -> int:
    """`after_heats` makes it a playoff."""
    playoff = after_heats is not None
    everyone = championship.group.players.values_list("pk", "kept_table")
    kept = {player: table for player, table in everyone if table}
    earlier = [
        [t.players for t in own] for _heat, own in groupby(seating, lambda table: table.heat)
    ]
    seated = seat_numbered(
        players, championship.table_size or 0, earlier, str(championship.pk), kept
    )
    heat = seating[-1].heat + 1 if seating else 1
    check_night_size([(t.heat, t.playoff) for t in seating] + [(heat, playoff)] * len(seated))
    # A seat that was given up in an earlier seating of this heat means nothing in the new one.
    championship.walkovers.filter(heat__gte=heat).update(heat=heat, table=None, bye=None)
    tables = Table.objects.bulk_create(
        Table(
            championship=championship,
            heat=heat,
            number=number,
            playoff=playoff,
            after_heats=after_heats,
        )
        for number in seated
    )
    Place.objects.bulk_create(
        Place(table=table, player_id=player)
        for table, own in zip(tables, seated.values(), strict=True)
        for player in own
    )
    return heat


def _unplayed_place(heat: HeatView, name: str) -> Place:
    named = Directory({player.name_key: player for player, _table in heat.by_name}).find(name)
    for player, table in heat.by_name:
        if player == named:
            if table.round:
                raise ValidationError(
                    _("%(player)s’s table already has a result. Correct that round instead.")
                    % {"player": player}
                )
            return Place.objects.get(table=table.id, player=player)
    if heat.playoff:
        words = _("%(player)s has no seat in Playoff %(heat)s.")
    else:
        words = _("%(player)s has no seat in Heat %(heat)s.")
    raise ValidationError(words % {"player": name, "heat": heat.label.place})
