"""Making two players one."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.log import note
from games.common.wording import in_full
from games.common.writing import lock_group
from games.groups.players import reload_player
from games.models import Championship, Player, Round
from games.scoring import hooks
from games.scoring.championships.ranks import hand_over_ranks
from games.scoring.championships.services import settle
from games.scoring.championships.walkovers import hand_over_walkovers
from games.scoring.players.log_lines import PlayersMerged
from games.words import listed


def merge_players(duplicate: Player, into: Player, by: str = "") -> None:
    """Give all of one player's rounds and titles to another, and remove the first."""
    if duplicate == into or duplicate.group_id != into.group_id:
        raise ValidationError(_("Choose two different players of this group."))
    group = into.group
    with lock_group(group):
        reload_player(duplicate)
        reload_player(into)
        if group.stagings.exists():
            raise ValidationError(
                _("An import is being added or undone. Merge these players once it has finished.")
            )
        theirs = Round.objects.filter(seats__player=duplicate)
        if shared := theirs.filter(seats__player=into).order_by("pk").first():
            raise SatTogether(duplicate, into, shared)
        hooks.nights.hand_over_places(duplicate, into)
        hand_over_walkovers(duplicate, into)
        # Only where both played can the standings change. Elsewhere a title just changes its name.
        both = Championship.objects.filter(pk__in=theirs.values("championship"))
        to_settle = list(both.filter(pk__in=into.seats.values("round__championship")))
        hand_over_ranks(duplicate, into)
        duplicate.seats.update(player=into)
        into.titles.add(*duplicate.titles.only("pk"))
        for championship in to_settle:
            settle(championship)
        into.seated = into.seated or duplicate.seated
        into.archived = into.archived and duplicate.archived
        into.emoji = into.emoji or duplicate.emoji
        into.kept_table = into.kept_table or duplicate.kept_table
        into.save()
        duplicate.aliases.update(player=into)
        into.aliases.create(uuid=duplicate.uuid, name_key=duplicate.name_key)
        note(group, PlayersMerged(duplicate.name, into.name), by)
        Player.objects.filter(pk=duplicate.pk).delete()


class SatTogether(ValidationError):
    def __init__(self, one: Player, other: Player, round_: Round) -> None:
        self.round = round_
        if round_.voided:
            words = _(
                "%(names)s cannot be one person: both sat in a voided round "
                "(%(date)s): %(result)s. Edit that round first."
            )
        else:
            words = _(
                "%(names)s cannot be one person: both sat in a round "
                "(%(date)s): %(result)s. Edit that round first."
            )
        told = {"date": round_.session, "result": in_full(round_.outcome)}
        super().__init__(words % {"names": listed([one, other]), **told})
