"""Writing an import's rows out of sight, and then making them the group's all at once."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Max
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from games import limits
from games.common.staging import hide_batches
from games.common.steps import Work, in_steps
from games.common.writing import lock_group, refusing
from games.groups.players import create_players, recolour
from games.models import Group, Player, Staging
from games.models.staging import ACTIVE_FOR
from games.names import name_key
from games.scoring.rounds.storage import check_room_for
from games.words import figure

OnProgress = Callable[[Staging], None] | None  # called after each step


def fill(staging: Staging, work: Work, on_progress: OnProgress = None) -> None:
    """Do work that writes into it. Its progress is the number of rounds in its store."""

    @contextmanager
    def step() -> Iterator[None]:
        with transaction.atomic(), refusing():
            _keep_active(staging)
            yield
            staging.done = staging.store.stored_rounds
            staging.save(update_fields=["done"])
        if on_progress:
            on_progress(staging)

    in_steps(work, step)


def players_for(staging: Staging, group: Group, names: Collection[str]) -> dict[str, Player]:
    """The group's player of each name, or else a new one, who is staged."""
    known = {player.name_key: player for player in group.players.all()}
    new = create_players(staging.store, [name for name in names if name_key(name) not in known])
    return {name: new.get(name) or known[name_key(name)] for name in names}


@contextmanager
def rounds_visible(staging: Staging) -> Iterator[None]:
    """Show its rounds for a moment, to the present transaction alone."""
    batches = list(staging.batches.values_list("batch", flat=True))
    staging.batches.all().delete()
    yield
    hide_batches(staging, batches)


@contextmanager
def publishing(staging: Staging, group: Group, check: Callable[[], None]) -> Iterator[None]:
    """As `lock_group`, once `check` has passed and all that was staged is the group's own."""
    store = staging.store
    with transaction.atomic():
        _keep_active(staging)
        if store == group:
            Group.everything.filter(pk=group.pk).update(hidden=False)
        with lock_group(group):
            check()
            Staging.objects.filter(pk=staging.pk).delete()
            if store != group:
                _hand_over(store, group)
            yield
            if store != group:
                Group.everything.filter(pk=store.pk).delete()


def _keep_active(staging: Staging) -> None:
    alive = Staging.objects.filter(pk=staging.pk, discarded=False)
    if not alive.update(active_until=Now() + ACTIVE_FOR):
        raise ValidationError(
            _("The import stood still for too long, and added nothing. Try again.")
        )


def _hand_over(store: Group, group: Group) -> None:
    check_room_for(group, store.stored_rounds)
    if group.players.count() + store.players.count() > limits.MAX_PLAYERS:
        raise ValidationError(
            _("A group holds at most %(limit)s players.") % {"limit": figure(limits.MAX_PLAYERS)}
        )
    last = group.championships.aggregate(last=Max("number", default=0))["last"]
    if store.championships.filter(number__gt=limits.MAX_CHAMPIONSHIPS - last).exists():
        raise ValidationError(
            _("A group holds at most %(limit)s championships.")
            % {"limit": figure(limits.MAX_CHAMPIONSHIPS)}
        )
    store.championships.update(group=group, number=F("number") + last)
    recolour(list(store.players.all()), among=group.players.all())
    for rows in (store.players, store.sessions, store.changes):
        rows.update(group=group)
    group.stored_rounds += store.stored_rounds
    group.save(update_fields=["stored_rounds"])
