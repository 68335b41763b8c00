"""A room's life: opening it, what its host decides, each deal, and its end."""

from collections.abc import Sequence
from datetime import timedelta
from secrets import choice
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Max, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.models import Bot
from bots.rooms import default_names, limits, rotation
from bots.rooms.faces import store_faces
from bots.rooms.identity import Identity
from bots.rooms.models import Member, Opponent, Room, StoredGame
from bots.rooms.services import members, referee, scoring
from bots.rooms.state import (
    RoomState,
    acting_as,
    lock_and_reload,
    read_room,
    restart_the_clock,
    state_of,
)
from games.common.writing import lock_group
from games.engine import Rules
from games.models import Championship, Group, Key
from games.rulebook.refusals import check_seats
from games.scoring.championships.services import reload_championship
from games.words import figure

CODE_LENGTH = 6
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no vowel, so no word; none that looks like another
EXPIRED_AT_A_TIME = 200
DAY = timedelta(days=1)


@transaction.atomic
def start_against_bots(identity: Identity, rules: Rules, bots: Sequence[Bot]) -> StoredGame:
    _check_game_quotas(identity)
    state = state_of(Room.objects.create(rules=rules.to_dict(), hints=True), None)
    person = members.admit(state, identity, default_names.PLAYER)
    for bot in bots:
        members.seat_bot(state, bot)
    return _deal(state, person)


@transaction.atomic
def open_room(
    identity: Identity,
    name: str,
    rules: Rules | None = None,
    bots: Sequence[Bot] = (),
    *,
    key: Key | None = None,
    championship: Championship | None = None,
) -> tuple[RoomState, Member]:
    """With a group's score key, its games are logged there."""
    if key:
        _check_logging(key, championship)
    _check_room_quotas(identity)
    room = Room.objects.create(
        shared=True,
        code=_new_code(),
        rules=rules.to_dict() if rules else None,
        for_group=key is not None,
        key=key,
        championship=championship,
    )
    state = state_of(room, None)
    with lock_and_reload(state):
        host = members.admit(state, identity, name)
        for bot in bots:
            members.seat_bot(state, bot)
    return state, host


def room_of_group(group: Group) -> RoomState | None:
    """The one that "Play online" leads to, so that friends who each press it meet.

    It is the first that was opened of those in use, whichever of them changed last.
    """
    lately = timezone.now() - limits.GROUP_ROOM_RESTS
    rooms = _rooms_of(group).annotate(seen=Max("members__seen_at"), opener=Min("members__pk"))
    rooms = rooms.filter(seen__gt=lately).order_by("opener")
    return next(map(read_room, rooms.values_list("pk", flat=True)[:1]), None)


def play_online(identity: Identity, name: str, key: Key, *, returning: bool = False) -> RoomState:
    if (state := room_of_group(key.group)) is None:
        with lock_group(key.group):  # of two who press at once, one opens it
            if (state := room_of_group(key.group)) is None:
                # Or a tab left open in one of them would bring it back into use.
                _rooms_of(key.group).update(superseded=True, revision=F("revision") + 1)
                return open_room(identity, name, key=key)[0]
    members.join(state, identity, name, returning=returning)
    return state


def _rooms_of(group: Group) -> QuerySet[Room]:
    return Room.objects.filter(key__group=group, championship=None, superseded=False, closed=False)


def find_by_code(typed: str) -> RoomState | None:
    code = "".join(filter(str.isalnum, typed)).upper()
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        return None
    return next(map(read_room, Room.objects.filter(code=code).values_list("pk", flat=True)), None)


def change_code(state: RoomState, host: Member) -> None:
    """The old code and link stop working. Those who are in the room stay."""
    with acting_as(state, host, as_host=True):
        _require_shared(state)
        Room.objects.filter(pk=state.room.pk).update(code=_new_code())


def change_settings(state: RoomState, host: Member, **changes: Any) -> None:
    """`hints` and `clock` hold at once, and `rules` from the next deal."""
    if "rules" in changes:
        changes["rules"] = changes["rules"].to_dict()
    with acting_as(state, host, as_host=True):
        _require_shared(state)
        Room.objects.filter(pk=state.room.pk).update(**changes)
        if changes.get("clock", state.room.clock) != state.room.clock:
            restart_the_clock(state)


def deal(state: RoomState, host: Member) -> None:
    with acting_as(state, host, as_host=True) as dealer:
        _require_shared(state)
        if state.in_play:
            raise ValidationError(_("The cards are already dealt, and that game is not over."))
        if state.room.games.count() >= limits.MAX_DEALS:
            raise ValidationError(
                _("A room deals %(most)s games at most. Open another.")
                % {"most": figure(limits.MAX_DEALS)}
            )
        if state.room.for_group:
            store_faces(state)
        _deal(state, dealer)
    referee.let_bots_move(state)


def expire_abandoned() -> None:
    _close(Room.objects.all(), limits.ABANDONED_AFTER, EXPIRED_AT_A_TIME)


def _close(rooms: QuerySet[Room], unused_for: timedelta, most: int) -> int:
    """Close those that have lain unused the longest, and say how many. Finished games stay."""
    unused = rooms.filter(closed=False, changed_at__lt=timezone.now() - unused_for)
    if ids := list(unused.order_by("changed_at").values_list("pk", flat=True)[:most]):
        with transaction.atomic():
            free = unused.filter(pk__in=ids).select_for_update(skip_locked=True)
            Room.objects.filter(pk__in=free.values("pk")).update(closed=True, code=None)
            closed = Room.objects.filter(pk__in=ids, closed=True)
            StoredGame.objects.filter(room__in=closed).exclude(
                status=StoredGame.Status.OVER
            ).delete()
            closed.filter(games=None).delete()
    return len(ids)


def _deal(state: RoomState, dealer: Member) -> StoredGame:
    plan = scoring.next_game(state)
    if all(person.sitting_out for person in state.people):
        raise ValidationError(_("Everyone is sitting out. A game needs at least one person."))
    if not plan.can_be_dealt:
        raise ValidationError(
            _("Palace needs at least two players. Wait for a friend, or add a bot.")
        )
    check_seats(plan.rules, len(plan.seated))
    bots = {seat: member.bot for seat, member in enumerate(plan.seated) if member.bot}
    for bot in bots.values():
        if bot.retired or (bot.withheld and bot.author_id != dealer.user_id):
            raise ValidationError(
                _("%(bot)s is no longer available. Remove it, and deal again.") % {"bot": bot}
            )
    step = state.stored.step + 1 if state.stored else int(state.room.shared)
    stored = StoredGame.objects.create(
        room=state.room,
        rules=plan.rules.to_dict(),
        names=[member.name for member in plan.seated],
        people=[member.pk if member.is_person else None for member in plan.seated],
        bots=[None if member.is_person else member.pk for member in plan.seated],
        step=step,
        first_step=step,
        to_log=plan.to_log,
        championship=plan.championship,
        playoff=plan.playoff,
        fate=plan.fate.facts() if plan.fate else None,
    )
    Opponent.objects.bulk_create(
        Opponent(game=stored, seat=seat, version=bot.current) for seat, bot in bots.items()
    )
    Room.objects.filter(pk=state.room.pk).update(latest_game=stored)
    if state.room.shared:
        rotation.move_on(state.members, plan.seated)
        Member.objects.bulk_update(state.members, ["deals_in_a_row"])
    if back := [person.pk for person in state.people if person.covered and not person.away]:
        Member.objects.filter(pk__in=back).update(covered=False)
    return stored


def _new_code() -> str:
    while True:
        code = "".join(choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Room.objects.filter(code=code).exists():
            return code


def _check_logging(key: Key, championship: Championship | None) -> None:
    """The group stays locked until the caller's transaction ends, so the answer holds till then."""
    with lock_group(key.group):
        if not Key.objects.filter(pk=key.pk).exists():
            raise ValidationError(_("The group’s link has just been revoked. Ask for the new one."))
        if championship is None:
            return
        reload_championship(championship)
        if championship.table_size:
            raise ValidationError(
                _("%(championship)s is played at several tables. A room cannot join it.")
                % {"championship": championship}
            )


def _require_shared(state: RoomState) -> None:
    if not state.room.shared:
        raise ValidationError(_("This is a game against bots. Open a room to play with friends."))


def _check_game_quotas(identity: Identity) -> None:
    if identity.unfinished().count() >= limits.MAX_UNFINISHED:
        raise ValidationError(
            _(
                "You have %(most)s unfinished games, the most allowed. "
                "Finish one or give it up, and then deal again."
            )
            % {"most": figure(limits.MAX_UNFINISHED)}
        )
    today = identity.games().filter(created_at__gt=timezone.now() - DAY)
    if today.count() >= limits.MAX_GAMES_A_DAY:
        raise ValidationError(
            _("You have started %(most)s games in 24 hours, the most allowed. Try again later.")
            % {"most": figure(limits.MAX_GAMES_A_DAY)}
        )


def _check_room_quotas(identity: Identity) -> None:
    hosted = identity.in_rooms().filter(is_host=True, room__changed_at__gt=timezone.now() - DAY)
    if hosted.count() >= limits.MAX_ROOMS_HOSTED:
        raise ValidationError(
            _(
                "You are the host of %(most)s rooms, the most allowed. "
                "Leave one, and then open another."
            )
            % {"most": figure(limits.MAX_ROOMS_HOSTED)}
        )
    # No one address may open enough in a day to fill the site.
    with_codes = Room.objects.filter(code__isnull=False)
    if with_codes.count() >= limits.MAX_OPEN_ROOMS and not _close(with_codes, DAY, 1):
        raise ValidationError(
            _("The site has %(most)s rooms open, the most allowed. Try again later.")
            % {"most": figure(limits.MAX_OPEN_ROOMS)}
        )
