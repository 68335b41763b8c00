"""Entering an open tournament."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils.crypto import constant_time_compare

from bots.models import Bot, Visitor
from bots.services import require_author
from tournaments.models import Tournament
from tournaments.plans import Settings
from tournaments.services import lifecycle
from tournaments.services.organising import check_size, require_taking_entries, usable_version


def is_invited(visitor: Visitor, tournament: Tournament, invite: str) -> bool:
    if tournament.is_run_by(visitor):
        return True
    return bool(invite) and constant_time_compare(invite, tournament.invite)


@transaction.atomic
def enter(author: Visitor, tournament: Tournament, bot: Bot, invite: str = "") -> None:
    """Enter a bot of one's own. Whichever version is latest at the start will play."""
    tournament = lifecycle.locked(tournament)
    if not is_invited(author, tournament, invite):
        raise PermissionDenied("Entering takes the tournament's invite link. Ask its organiser.")
    require_author(author, bot)
    require_taking_entries(tournament)
    usable_version(author, bot)
    if tournament.entrants.filter(bot=bot).exists():
        return
    field = tournament.entrants.filter(bot__retired=False)
    most = tournament.bots_per_author or 1
    if field.filter(bot__author=author.pk).count() >= most:
        raise ValidationError(
            f"Each author may enter {most} bot{pluralize(most)}. Withdraw one to enter another."
        )
    check_size(Settings.of(tournament), field.count() + 1)
    tournament.entrants.filter(bot__retired=True).delete()  # their places have been given away
    tournament.entrants.create(bot=bot, name=bot.name)


@transaction.atomic
def withdraw(visitor: Visitor, tournament: Tournament, bot: Bot) -> None:
    if not (bot.is_by(visitor) or tournament.is_run_by(visitor)):
        raise PermissionDenied("Only its author or the organiser can withdraw a bot.")
    require_taking_entries(lifecycle.locked(tournament))
    tournament.entrants.filter(bot=bot).delete()
