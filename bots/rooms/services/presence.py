"""Who is there, and what is done when someone is not: the clock, stand-ins and a new host."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.rooms import limits
from bots.rooms.models import Member
from bots.rooms.services import referee
from bots.rooms.state import RoomState, acting_as, lock_and_reload


def attend(state: RoomState, member: Member) -> None:
    """Note that someone is looking at the room. Coming back from away takes back their seat."""
    if member.away:
        come_back(state, member)
    elif timezone.now() - member.seen_at > limits.SEEN_EVERY:
        member.seen_at = timezone.now()
        Member.objects.filter(pk=member.pk).update(seen_at=member.seen_at)


def keep_going(state: RoomState) -> None:
    """Do what is due. Those who wait are asking for news, so this needs no worker."""
    if state.seconds_left() == 0:
        with lock_and_reload(state):
            if state.seconds_left() == 0:
                _cover(state.awaited())
    referee.let_bots_move(state)


def come_back(state: RoomState, member: Member) -> None:
    with acting_as(state, member) as me:
        Member.objects.filter(pk=me.pk).update(covered=False, seen_at=timezone.now())


def call_stand_in(state: RoomState, member: Member, for_member: object) -> None:
    with acting_as(state, member):
        absent = state.member(for_member)
        if absent is None or absent.covered:
            return
        if absent not in state.overdue():
            raise ValidationError(
                _("%(name)s is not holding up the game, so a bot cannot take their seat.")
                % {"name": absent}
            )
        _cover([absent])
    referee.let_bots_move(state)


def take_over(state: RoomState, member: Member) -> None:
    with acting_as(state, member) as me:
        if not me.is_host and not state.host_is_missing():
            raise ValidationError(
                _("%(host)s is here, and is still the host.") % {"host": state.host}
            )
        make_host(state, me)


def make_host(state: RoomState, member: Member) -> None:
    """Call it inside `lock_and_reload`."""
    state.room.members.exclude(pk=member.pk).update(is_host=False)
    state.room.members.filter(pk=member.pk).update(is_host=True)


def _cover(people: list[Member]) -> None:
    Member.objects.filter(pk__in=[person.pk for person in people]).update(covered=True)
