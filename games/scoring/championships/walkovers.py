"""Taking a tied player who has gone home out of the playoff, and putting them back."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.log import NamedChampionship, note
from games.common.writing import lock_group
from games.groups.players import known_players
from games.models import Championship, Player, Walkover
from games.scoring import hooks
from games.scoring.championships.log_lines import (
    WalkoverGiven,
    WalkoverUndone,
)
from games.scoring.championships.services import reload_championship, settle
from games.scoring.championships.standings import reckon
from games.words import listed


def walk_over(championship: Championship, name: str, by: str = "") -> None:
    """No round is stored, so it is nobody's loss. Asking twice changes nothing."""
    with lock_group(championship.group):
        reload_championship(championship)
        player, reckoning = _named(championship, name), reckon(championship)
        state, earlier = reckoning.progress, championship.walkovers.filter(player=player).first()
        if player.pk in state.walkovers:
            return
        if state.finished:
            champions = championship.champions.all()
            words = ngettext(
                "%(championship)s is over already, and %(names)s won it.",
                "%(championship)s is over already, and %(names)s won it.",
                len(champions),
            )
            raise ValidationError(
                words % {"championship": championship, "names": listed(champions)}
            )
        if not state.in_playoff:
            raise ValidationError(
                _("%(championship)s is not in a playoff.") % {"championship": championship}
            )
        if player.pk not in state.contenders:
            raise ValidationError(_("%(name)s is not in the playoff.") % {"name": player})
        at = max([timezone.now(), *(fact.moment for fact in reckoning.facts if fact.moment)])
        walkover = earlier or Walkover(championship=championship, player=player, at=at)
        if championship.table_size:
            hooks.nights.give_up_seat(walkover)
        walkover.save()
        if not earlier:
            note(
                championship.group,
                WalkoverGiven(player.name, NamedChampionship.of(championship)),
                by,
            )
        settle(championship)


def undo_walkover(championship: Championship, name: str, by: str = "") -> None:
    """Playoff rounds that were played without them then stop counting."""
    with lock_group(championship.group):
        reload_championship(championship)
        player = _named(championship, name)
        walkover = championship.walkovers.filter(player=player).first()
        if walkover is None:
            return
        if championship.table_size:
            hooks.nights.return_to_seat(walkover)
        walkover.delete()
        note(
            championship.group, WalkoverUndone(player.name, NamedChampionship.of(championship)), by
        )
        settle(championship)


def hand_over_walkovers(duplicate: Player, into: Player) -> None:
    """For a merge."""
    duplicate.walkovers.exclude(championship__walkovers__player=into).update(player=into)
    duplicate.walkovers.all().delete()
    duplicate.byes.update(bye=into)


def _named(championship: Championship, name: str) -> Player:
    player = known_players(championship.group, [name]).get(name)
    if player is None:
        raise ValidationError(_("This group has no player called %(name)s.") % {"name": name})
    return player
