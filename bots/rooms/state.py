"""A room as it was read at one moment, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bots.rooms import limits
from bots.rooms.models import Member, Room, StoredGame
from games.common.writing import refusing
from games.engine import Game
from games.groups.players import known_players
from games.models import Alias, Championship, Group, Key, Player

CLOSED = gettext_lazy("This room has closed.")
STARTED = timezone.now()  # before this, the site may have been down


@dataclass
class RoomState:
    room: Room
    members: list[Member]  # who are here, in the order they came
    stored: StoredGame | None

    @cached_property
    def game(self) -> Game:
        """The true game, hidden cards and all."""
        assert self.stored
        return self.stored.game()

    @cached_property
    def group(self) -> Group | None:
        """None once the key that opened the room has been revoked."""
        groups = Group.objects.select_related("current")
        return groups.filter(keys=self.room.key_id).first() if self.room.key_id else None

    @cached_property
    def championship(self) -> Championship | None:
        """The room's own, or else the one on its group's table."""
        if self.group and (own := self.room.championship_id):
            return self.group.championships.filter(pk=own).first()
        return self.group.current if self.group else None

    @cached_property
    def players(self) -> dict[Member, Player]:
        """Who each person is to the group, though that player has been renamed or merged since."""
        group, people = self.group, self.people
        if not (group and people):
            return {}
        since = min(person.named_at for person in people)
        if Alias.objects.filter(player__group=group, until__gt=since).exists():
            each = (known_players(group, [person.name], person.named_at) for person in people)
            known = {name: player for found in each for name, player in found.items()}
        else:
            known = known_players(group, [person.name for person in people])
        return {person: known[person.name] for person in people if person.name in known}

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if member.is_person]

    @property
    def host(self) -> Member | None:
        return next((member for member in self.members if member.is_host), None)

    @property
    def in_play(self) -> bool:
        return self.stored is not None and not self.stored.over

    @property
    def is_live(self) -> bool:
        """Whether this is a room of several people as it stands, and not one of its past games."""
        latest = self.room.latest_game_id == (self.stored.pk if self.stored else None)
        return self.room.shared and latest and not self.room.closed

    @cached_property
    def address(self) -> str:
        return (self.room if self.is_live or not self.stored else self.stored).get_absolute_url()

    def member(self, pk: object) -> Member | None:
        return next((member for member in self.members if str(member.pk) == str(pk)), None)

    def seat_of(self, member: Member) -> int | None:
        """None for someone who watches."""
        people = self.stored.people if self.stored else []
        return people.index(member.pk) if member.pk in people else None

    def person_at(self, seat: int) -> Member | None:
        """None for a bot, and for someone who has gone."""
        assert self.stored
        return self.member(self.stored.people[seat])

    def has_left(self, seat: int) -> bool:
        """Whether the person or the bot that was dealt this seat is no longer in the room."""
        assert self.stored
        return self.room.shared and self.member(self.stored.member_ids[seat]) is None

    def to_act(self) -> list[int]:
        """The seats that the game waits for."""
        if self.stored is None or self.game.over:
            return []
        return self.game.choosing or [self.game.turn]

    def awaited(self) -> list[Member]:
        """The people that it waits for."""
        people = map(self.person_at, self.to_act())
        return [person for person in people if person and not person.covered]

    def waited(self) -> timedelta:
        """Since the turn began or the site started. Between games, since someone came, if later."""
        moments = [self.stored.moved_at] if self.stored else []
        moments += [STARTED] if self.in_play else [person.named_at for person in self.people]
        return timezone.now() - max(moments, default=timezone.now())

    def overdue(self) -> list[Member]:
        """Those for whom the others may call a stand-in."""
        dawdling = self.waited() > limits.DAWDLING_AFTER
        return [person for person in self.awaited() if dawdling or person.away]

    def host_is_missing(self) -> bool:
        idle = not self.in_play and self.waited() > limits.IDLE_HOST_AFTER
        return self.host is None or self.host.away or idle

    def keeps_someone_waiting(self) -> bool:
        """Whether the game waits for a person while another is there. Only then does time count."""
        awaited = self.awaited()
        waiting = (each for each in self.people if not (each.away or each.covered))
        return bool(awaited) and any(each not in awaited for each in waiting)

    def seconds_left(self) -> float | None:
        """On the turn clock, if it is running."""
        if not (self.room.clock and self.keeps_someone_waiting()):
            return None
        return max(self.room.clock - self.waited().total_seconds(), 0)

    def refresh(self) -> None:
        fresh = read_room(self.room.pk)
        if fresh is None:
            raise ValidationError(CLOSED)
        vars(self).clear()
        vars(self).update(vars(fresh))


def read_room(room_id: UUID) -> RoomState | None:
    """In one query, so that all of it is of one revision."""
    here = Member.objects.filter(room=room_id, gone=False).select_related("room__latest_game")
    if members := list(here):
        return RoomState(members[0].room, members, members[0].room.latest_game)
    empty = Room.objects.select_related("latest_game").filter(pk=room_id).first()
    return RoomState(empty, [], empty.latest_game) if empty else None


def state_of(room: Room, stored: StoredGame | None) -> RoomState:
    return RoomState(room, list(room.members.filter(gone=False)), stored)


@contextmanager
def lock_room(state: RoomState) -> Iterator[None]:
    """A transaction that has the room to itself, and that tells its pages to look again.

    `state` is read again after the block, even if that fails: a page stamped with a revision that
    was rolled back would miss the next one.
    """
    try:
        with transaction.atomic(), refusing():
            _lock_its_group(state)
            row = Room.objects.filter(pk=state.room.pk, closed=False)
            if not row.update(revision=F("revision") + 1, changed_at=timezone.now()):
                raise ValidationError(CLOSED)
            yield
    finally:
        state.refresh()


def _lock_its_group(state: RoomState) -> None:
    """The group is always locked first: whoever holds it may delete what the room refers to."""
    room, stored = state.room, state.stored
    if room.for_group:
        keys = Key.objects.filter(pk__in=[room.key_id] if room.key_id else [])
        named = [room.championship_id, stored.championship_id if stored else None]
        championships = Championship.objects.filter(pk__in=[pk for pk in named if pk])
        its = Q(pk__in=keys.values("group")) | Q(pk__in=championships.values("group"))
        Group.everything.select_for_update(no_key=True).filter(its).exists()


@contextmanager
def lock_and_reload(state: RoomState) -> Iterator[None]:
    """As `lock_room`, with `state` also read again before the block.

    If the block gives the game someone to keep waiting, the turn starts afresh.
    """
    with lock_room(state):
        state.refresh()
        clock_ran = state.keeps_someone_waiting()
        yield
        if state.in_play and not clock_ran:
            state.refresh()
            if state.keeps_someone_waiting():
                restart_the_clock(state)


def restart_the_clock(state: RoomState) -> None:
    if state.stored and state.in_play:
        StoredGame.objects.filter(pk=state.stored.pk).update(moved_at=timezone.now())


@contextmanager
def acting_as(state: RoomState, member: Member, *, as_host: bool = False) -> Iterator[Member]:
    """As `lock_and_reload`, at someone's request. Gives that member as they now are."""
    with lock_and_reload(state):
        actor = state.member(member.pk)
        if actor is None:
            raise PermissionDenied(_("You are no longer in this room."))
        if as_host and not actor.is_host:
            raise PermissionDenied(
                _("Only the host, %(host)s, can do that.") % {"host": state.host}
            )
        yield actor
