"""How each person and bot looks in a room."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from uuid import UUID

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from bots.rooms.characters import character_of, shown_name
from bots.rooms.default_names import worded_name
from bots.rooms.models import Member, StoredGame
from bots.rooms.state import RoomState
from games.colours import free_colours
from games.common.templatetags.faces import face as draw_face
from games.names import look_key


@dataclass(frozen=True)
class Face:
    name: str
    colour: str = ""
    emoji: str = ""

    def badge(self) -> SafeString:
        return _drawn(self)


_drawn = lru_cache(maxsize=1024)(draw_face)  # a dozen are drawn for each player after every move


def face_of(member: Member) -> Face:
    if member.is_person:
        return Face(str(member), member.colour, member.emoji)
    return bot_face(member.name, member.bot_id)


def bot_face(name: str, bot_id: UUID | None) -> Face:
    if character := character_of(bot_id):
        return Face(shown_name(name, bot_id), character.colour, character.emoji)
    return Face(worded_name(name), "grey", "🤖")


def seat_faces(stored: StoredGame, here: Iterable[Member] = ()) -> list[Face]:
    """Under their names at the deal. It queries only if someone is not `here`."""
    members, ids = {member.pk: member for member in here}, stored.member_ids
    if gone := [pk for pk in stored.people if pk and pk not in members]:
        members |= Member.objects.in_bulk(gone)
    bots = {seat: members[pk].bot_id for seat, pk in enumerate(ids) if pk in members}
    if len(bots) < len(ids):
        bots |= stored.opponents.values_list("seat", "version__bot")
    people = {look_key(name) for name, pk in zip(stored.names, stored.people, strict=True) if pk}
    faces = []
    for seat, (name, pk) in enumerate(zip(stored.names, stored.people, strict=True)):
        if pk is None:
            face = bot_face(name, bots.get(seat))
            namesake = look_key(face.name) in people
            faces.append(
                replace(face, name=_("%(name)s bot") % {"name": face.name}) if namesake else face
            )
        else:
            shown = worded_name(name)
            faces.append(
                replace(face_of(members[pk]), name=shown) if pk in members else Face(shown)
            )
    return faces


def dress(state: RoomState) -> None:
    """Give the group's players the faces that they have there now, and each guest a colour.

    A guest keeps theirs unless a player wears it. Nothing is stored.
    """
    for person, player in state.players.items():
        person.colour, person.emoji = player.colour, player.emoji
    worn, bare = {player.colour for player in state.players.values()}, []
    for guest in (person for person in state.people if person not in state.players):
        if state.group:
            guest.emoji = ""
        if not guest.colour or guest.colour in worn:
            bare.append(guest)
        worn.add(guest.colour)
    if bare:
        # If it can, one that they may keep when their first game makes them a player.
        in_group = state.group.players.values_list("colour", flat=True) if state.group else ()
        colours = free_colours(in_group)
        for guest in bare:
            guest.colour = next(colour for colour in colours if colour not in worn)
            worn.add(guest.colour)


def store_faces(state: RoomState) -> None:
    """So that no move has to ask the group. Call it inside `lock_and_reload`, after any change."""
    state.refresh()
    dress(state)
    Member.objects.bulk_update(state.people, ["colour", "emoji"])
