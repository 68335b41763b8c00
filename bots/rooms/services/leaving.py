"""The rooms' part in deleting an account. Other people's games stay, under neutral names."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import F, Q

from bots.rooms.default_names import DELETED_BOT, DELETED_PERSON
from bots.rooms.identity import Identity
from bots.rooms.models import Member, Room, StoredGame
from bots.rooms.services import members
from bots.rooms.state import read_room
from games.common.steps import Work, pieces


def leave_rooms(user_id: int) -> None:
    """A stand-in plays out their cards, and someone else becomes host."""
    for member in Identity(user_id).in_rooms():
        with suppress(PermissionDenied, ValidationError):  # they have just left, or it has closed
            if state := read_room(member.room_id):
                members.leave(state, member)


def forget_in_rooms(user_id: int) -> Work:
    solo = Room.objects.filter(shared=False, members__user=user_id)
    for piece in pieces(list(solo.values_list("pk", flat=True))):
        yield Room.objects.filter(pk__in=piece).delete()
    theirs = Member.objects.filter(Q(user=user_id) | Q(bot__author=user_id))
    for member in list(theirs.exclude(bot__isnull=False, name=DELETED_BOT, gone=True)):
        _forget(member)
        yield None


def _forget(member: Member) -> None:
    if not Room.objects.filter(pk=member.room_id).update(revision=F("revision") + 1):
        return
    neutral = DELETED_PERSON if member.is_person else DELETED_BOT
    for stored in StoredGame.objects.filter(room=member.room_id).select_related("room"):
        # A game that its group is still to log must name the group's own player.
        if member.pk not in stored.member_ids or (stored.to_log and not stored.over):
            continue
        seat = stored.member_ids.index(member.pk)
        taken = neutral in stored.names[:seat] + stored.names[seat + 1 :]
        stored.names[seat] = f"{neutral} {members.NUMERALS[seat]}" if taken else neutral
        stored.save(update_fields=["names"])
        if not (stored.over or stored.room.shared):  # the bot forfeits. In a room it has a stand-in
            stored.opponents.filter(seat=seat).update(version=None)
    row = Member.objects.filter(pk=member.pk)
    if member.is_person:
        row.delete()
    else:
        row.update(name=neutral, gone=True)
