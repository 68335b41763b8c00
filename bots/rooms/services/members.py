"""Coming into a room and going out of it, and what a member may do there besides play."""

from hashlib import sha256
from secrets import token_urlsafe

from django.core import signing
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.models import Bot
from bots.rooms import limits
from bots.rooms.faces import store_faces
from bots.rooms.identity import Identity
from bots.rooms.models import Member
from bots.rooms.services import presence, referee
from bots.rooms.state import RoomState, acting_as, lock_and_reload
from games.engine import MAX_SEATS
from games.names import clean_name, look_key

# Digits would run into the count of cards beside them.
NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV")
TOKEN_PREFIX = "seat_"
_signer = signing.TimestampSigner(salt="moving a seat", sep=".")


def join(state: RoomState, identity: Identity, name: str, *, returning: bool = False) -> Member:
    """Someone who is already in the room keeps their place, and one who left gets theirs back.

    `returning` says that whoever has the name here is this player, on another device.
    """
    with lock_and_reload(state):
        former = identity.latest_in(state.room)
        if former and former.removed:
            raise PermissionDenied(_("The host has removed you from this room."))
        if former and not former.gone:
            return former
        if returning and (member := vacant_place(state, name)):
            _hand_to(identity, member)
            return member
        if len(state.people) >= limits.MAX_PEOPLE:
            raise ValidationError(
                _("This room is full: it holds %(most)s people.") % {"most": limits.MAX_PEOPLE}
            )
        if not former or look_key(former.name) != look_key(name):
            return admit(state, identity, name)
        _free_name(state, name)
        former.gone, former.covered, former.is_host = False, False, state.host is None
        former.sitting_out, former.seen_at = False, timezone.now()
        former.colour = (
            "" if former.colour in {each.colour for each in state.people} else former.colour
        )
        former.save()
        store_faces(state)
        return former


def vacant_place(state: RoomState, name: str) -> Member | None:
    """The place of that name, if its owner is away and it holds no cards that must stay hidden."""
    for person in state.people:
        holds_cards = state.in_play and state.seat_of(person) is not None
        if look_key(person.name) == look_key(name) and person.away and not holds_cards:
            return person
    return None


def admit(state: RoomState, identity: Identity, name: str) -> Member:
    """Call it inside `lock_and_reload`."""
    name = _free_name(state, name)
    person = _add(state, name=name, is_host=state.host is None, **identity.fields())
    if state.room.shared:
        store_faces(state)
    return person


def seat_bot(state: RoomState, bot: Bot) -> None:
    """Call it inside `lock_and_reload`."""
    # One seat is always kept for a person.
    people = max(sum(not person.sitting_out for person in state.people), 1)
    if people + len(state.members) - len(state.people) >= MAX_SEATS:
        raise ValidationError(
            _("All %(most)s seats are taken. Remove someone first.") % {"most": MAX_SEATS}
        )
    taken = {look_key(member.name) for member in state.members}
    names = (bot.name, *(f"{bot.name} {numeral}" for numeral in NUMERALS))
    _add(state, bot=bot, name=next(name for name in names if look_key(name) not in taken))


def add_bot(state: RoomState, host: Member, bot: Bot) -> None:
    with acting_as(state, host, as_host=True):
        seat_bot(state, bot)


def rename(state: RoomState, member: Member, name: str) -> None:
    with acting_as(state, member) as me:
        if state.in_play and state.seat_of(me) is not None:
            raise ValidationError(_("You can change your name once this game is over."))
        Member.objects.filter(pk=me.pk).update(
            name=_free_name(state, name, but=me), named_at=timezone.now()
        )
        store_faces(state)


def sit_out(state: RoomState, member: Member, member_id: object = None) -> None:
    """From the next deal on. The host may also decide it for someone who is away."""
    for_another = member_id is not None and str(member_id) != str(member.pk)
    with acting_as(state, member, as_host=for_another) as me:
        if not state.room.shared:
            raise ValidationError(_("You cannot sit out a game against bots."))
        person = state.member(member_id) if for_another else me
        if person is None or person.sitting_out:
            return
        if for_another and not person.away:
            raise ValidationError(
                _("%(name)s is not away, so you cannot sit them out.") % {"name": person}
            )
        Member.objects.filter(pk=person.pk).update(sitting_out=True)


def sit_in(state: RoomState, member: Member) -> None:
    with acting_as(state, member) as me:
        Member.objects.filter(pk=me.pk).update(sitting_out=False)


def leave(state: RoomState, member: Member) -> None:
    """A stand-in plays out their cards."""
    with acting_as(state, member) as me:
        if not state.room.shared:
            raise ValidationError(
                _("You cannot leave a game against bots. Come back to it later, or give up.")
            )
        Member.objects.filter(pk=me.pk).update(gone=True, is_host=False)
        others = [person for person in state.people if person != me]
        if me.is_host and others:
            presence.make_host(state, min(others, key=lambda person: person.away))
    referee.let_bots_move(state)


def remove(state: RoomState, host: Member, member_id: object) -> None:
    """Someone who is only away has done nothing wrong, and may come back."""
    with acting_as(state, host, as_host=True) as me:
        if state.member(member_id) == me:
            raise ValidationError(
                _("You cannot remove yourself. If you leave the room, someone else becomes host.")
            )
        if other := state.member(member_id):
            Member.objects.filter(pk=other.pk).update(gone=True, removed=not other.away)
    referee.let_bots_move(state)


def react(state: RoomState, member: Member, reaction: str) -> None:
    if reaction not in Member.Reaction.values:
        known = ", ".join(Member.Reaction.values)
        raise ValidationError(_("The reactions are %(reactions)s.") % {"reactions": known})
    with acting_as(state, member) as me:
        now = timezone.now()
        if me.reacted_at and now - me.reacted_at < limits.REACTION_EVERY:
            raise ValidationError(_("Wait a moment between reactions."))
        Member.objects.filter(pk=me.pk).update(reaction=reaction, reacted_at=now)


def issue_token(member: Member) -> str:
    """For the API. Only its digest is kept."""
    token = TOKEN_PREFIX + token_urlsafe(24)
    Member.objects.filter(pk=member.pk).update(token_digest=_digest(token))
    return token


def find_by_token(token: str) -> Member | None:
    return Member.objects.filter(token_digest=_digest(token), gone=False).first()


def seat_pass(member: Member) -> str:
    """Moves the seat to whoever shows it. It names the present holder, so it works once."""
    return _signer.sign(f"{member.pk}-{_holder(member)}")


def find_by_pass(shown: str) -> Member | None:
    try:
        pk, _dash, holder = _signer.unsign(shown, max_age=limits.SEAT_LINK_LASTS).partition("-")
    except signing.BadSignature:
        return None
    member = Member.objects.filter(pk=pk, gone=False, room__closed=False).first()
    return member if member and _holder(member) == holder else None


def move_seat(state: RoomState, shown: str, identity: Identity) -> None:
    """Whoever held the seat loses it."""
    with lock_and_reload(state):
        member = find_by_pass(shown)
        if member is None:
            raise ValidationError(_("This link has been used, or has expired."))
        if (own := identity.member_of(state)) and own != member:
            raise ValidationError(
                _("This device is already in the room, as %(name)s. Leave first.") % {"name": own}
            )
        _hand_to(identity, member)


def _hand_to(identity: Identity, member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(
        **identity.fields(), token_digest=None, covered=False, seen_at=timezone.now()
    )


def _add(state: RoomState, **fields: object) -> Member:
    if state.room.members.count() >= limits.MAX_ARRIVALS:
        raise ValidationError(
            _("A room can be joined at most %(most)s times. Open another room.")
            % {"most": limits.MAX_ARRIVALS}
        )
    state.members.append(Member.objects.create(room=state.room, **fields))
    return state.members[-1]


def _free_name(state: RoomState, name: str, but: Member | None = None) -> str:
    name = clean_name(name)
    for other in state.members:
        if other != but and look_key(other.name) == look_key(name):
            raise ValidationError(
                _(
                    "%(name)s is already in this room. If that is you, choose “Move to another "
                    "device” on your old device, or ask the host to remove that seat."
                )
                % {"name": other.name}
            )
    return name


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _holder(member: Member) -> str:
    return _digest(f"{member.user_id} {member.browser} {member.token_digest}")[:8]
