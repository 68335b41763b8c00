"""Finishing a championship early, and taking that back. Its agreed length stays as it was."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy

from games.common.log import NamedChampionship, note
from games.common.writing import lock_group
from games.models import Championship
from games.scoring import hooks
from games.scoring.championships.log_lines import (
    ChampionshipFinishedEarly,
    ChampionshipReopened,
)
from games.scoring.championships.services import let_it_go_on, reload_championship, settle
from games.scoring.championships.standings import reckon
from games.standings import Part


def finish_early(championship: Championship, by: str = "", at: datetime | None = None) -> None:
    """End it after the rounds played so far. Nothing changes if its rounds are over already.

    `at` is when a tap that has waited was made. It is refused if play has gone on since then.
    """
    with lock_group(championship.group):
        reload_championship(championship)
        reckoning, in_heats = reckon(championship), bool(championship.table_size)
        state = reckoning.progress
        moments = [fact.moment for fact in reckoning.playing(Part.ORDINARY) if fact.moment]
        if at and any(moment > at for moment in moments):
            raise ValidationError(
                gettext_lazy(
                    "Another phone has logged a later round in %(championship)s. "
                    "If you pressed Play again, you will find those rounds under History."
                ),
                params={"championship": championship},
            )
        if not state.left:
            return
        if not state.rounds:
            words = (
                gettext_lazy("Play at least one heat before you finish %(championship)s.")
                if in_heats
                else gettext_lazy("Play at least one round before you finish %(championship)s.")
            )
            raise ValidationError(words, params={"championship": championship})
        if in_heats:
            hooks.nights.check_no_gap(championship)
            championship.ended_after_heats = state.rounds
        championship.ended_at = at or max([timezone.now(), *moments])
        championship.save(update_fields=["ended_at", "ended_after_heats"])
        line = ChampionshipFinishedEarly(NamedChampionship.of(championship), state.rounds, in_heats)
        note(championship.group, line, by)
        settle(championship)


def reopen(championship: Championship, by: str = "", at: datetime | None = None) -> None:
    """Take back an early finish, unless it was made after `at`."""
    with lock_group(championship.group):
        reload_championship(championship)
        if championship.ended_at is None or (at and at < championship.ended_at):
            return
        let_it_go_on(championship, reckon(championship))
        note(championship.group, ChampionshipReopened(NamedChampionship.of(championship)), by)
        settle(championship)
