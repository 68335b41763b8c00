"""Taking a tied player who has gone home out of the playoff, and putting them back."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from games.common.writing import lock_group, note
from games.groups.players import known_players
from games.models import Championship, Player, Walkover
from games.scoring import hooks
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
            champions = listed(championship.champions.all())
            raise ValidationError(f"{championship} is over already, and {champions} won it.")
        if not state.in_playoff:
            raise ValidationError(f"{championship} is not in a playoff.")
        if player.pk not in state.contenders:
            raise ValidationError(f"{player} is not in the playoff.")
        at = max([timezone.now(), *(fact.moment for fact in reckoning.facts if fact.moment)])
        walkover = earlier or Walkover(championship=championship, player=player, at=at)
        if championship.table_size:
            hooks.nights.give_up_seat(walkover)
        walkover.save()
        if not earlier:
            note(
                championship.group,
                f"Took {player} out of the playoff of {championship}, by a walkover.",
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
        note(championship.group, f"Undid {player}’s walkover in {championship}.", by)
        settle(championship)


def hand_over_walkovers(duplicate: Player, into: Player) -> None:
    """For a merge."""
    duplicate.walkovers.exclude(championship__walkovers__player=into).update(player=into)
    duplicate.walkovers.all().delete()
    duplicate.byes.update(bye=into)


def _named(championship: Championship, name: str) -> Player:
    player = known_players(championship.group, [name]).get(name)
    if player is None:
        raise ValidationError(f"This group has no player called {name}.")
    return player
