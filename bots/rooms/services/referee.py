"""The referee: taking people's moves, and letting the bots and stand-ins make theirs.

A person's move is never made for them because it is the only one: its speed would tell the table
what they do not hold. Bots think outside any transaction, and a write fails if it comes second.
"""

import time
from collections.abc import Sequence
from functools import cache

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from bots.models import Version
from bots.rooms import limits
from bots.rooms.fates import Fate, Kind
from bots.rooms.models import Member, StoredGame
from bots.rooms.opponents import ask_house_bot, ask_upload, runs_here
from bots.rooms.services import scoring
from bots.rooms.state import RoomState, lock_room
from bots.sandbox import CAUSES, Answer
from bots.work.queues import MOVES
from games.engine import MAX_SEATS, Move, PalaceError
from games.rulebook.words.cards import number
from games.rulebook.words.moves import move_name

STALE = gettext_lazy(
    "The game had already moved on, so that changed nothing. Here is the table as it stands."
)
STAND_IN = "jaques"  # it runs no playouts, so it takes no longer over a choice than without one
GAVE_UP = "gave up"
DELETED = "the bot was deleted"
DESERTED = "everyone left"


class NotAMove(ValidationError):
    """In the engine's words, which explain its notation to a programmer."""


class _Overtaken(Exception):
    """Someone else has written the game since it was read."""


def choose_face_up(state: RoomState, member: Member, step: str, cards: Sequence[str]) -> None:
    """Seats choose at once, so any step since the deal will do."""
    for _attempt in range(2 * MAX_SEATS):
        stored, seat = _seated(state, member)
        since_the_deal = range(stored.first_step, stored.step + 1)
        if not any(step == str(each) for each in since_the_deal) or stored.over:
            break
        if seat not in state.game.choosing:
            raise ValidationError(
                _("Your face-up cards are already chosen, so that changed nothing.")
            )
        try:
            _lay(state, seat, cards)
        except PalaceError:
            size = state.game.rules.table_cards
            raise ValidationError(
                ngettext(
                    "Choose exactly one of your cards to lie face up.",
                    "Choose exactly %(number)s of your cards to lie face up.",
                    size,
                )
                % {"number": number(size)}
            ) from None
        if _Turns(state).play_on(back=member):
            return
    raise ValidationError(STALE)


def make_move(state: RoomState, member: Member, step: str, notation: str) -> None:
    stored, seat = _seated(state, member)
    game = state.game
    if step != str(stored.step) or stored.over:
        raise ValidationError(STALE)
    try:
        move = Move.parse(notation)
    except PalaceError as refusal:
        raise NotAMove(str(refusal)) from None
    # Before the move is judged, or the refusal would say what another seat holds.
    if seat not in state.to_act():
        raise ValidationError(_("It is not your turn, so that changed nothing."))
    if move not in game.legal_moves():
        # Translators: the move is named in the infinitive, as in "play two eights".
        refused = _("You cannot %(move)s now, so that changed nothing.")
        raise ValidationError(refused % {"move": move_name(move)})
    game.apply(move)
    if not _Turns(state).play_on(back=member):
        raise ValidationError(STALE)


def let_bots_move(state: RoomState, *, on_worker: bool = False) -> None:
    """Carry on a game that awaits no person. Only a worker runs uploaded bots."""
    if state.stored is None or state.stored.over:
        return
    if state.room.shared and not any(person.pk in state.stored.people for person in state.people):
        call_off(state, DESERTED)
    # A worker always stores, as someone may have come back to a seat since the game was queued.
    elif on_worker or not (state.awaited() or _awaits_a_worker(state)):
        _Turns(state, on_worker).play_on()


def _awaits_a_worker(state: RoomState) -> bool:
    assert state.stored
    return state.stored.status == StoredGame.Status.WORKER and not state.has_left(state.to_act()[0])


def may_give_up(state: RoomState, member: Member) -> bool:
    """It ends the game, so it must not spoil one that other people could play on."""
    if state.stored is None or state.seat_of(member) is None:
        return False
    return len(state.stored.people) == 2 or set(state.stored.people) <= {member.pk, None}


def give_up(state: RoomState, member: Member) -> None:
    with lock_room(state):
        dealt = state.stored
        state.refresh()
        stored, seat = _seated(state, member)
        game = state.game
        if stored != dealt or game.over or (not game.choosing and seat in game.view(seat).out):
            raise ValidationError(
                _("You hold no more cards in this game, so that changed nothing.")
            )
        if not may_give_up(state, member):
            raise ValidationError(
                _("The others are still playing. If you leave the room, a bot plays for you.")
            )
        game.forfeit(seat, GAVE_UP)
        _Turns(state).store()


def call_off(state: RoomState, why: str) -> None:
    """End a game that everyone has left, or whose bot cannot be run. It counts for nobody."""
    state.game.forfeit(state.to_act()[0], why)
    _Turns(state).store(counts=False)


def _seated(state: RoomState, member: Member) -> tuple[StoredGame, int]:
    if state.stored is None:
        raise ValidationError(_("The cards have not been dealt yet."))
    seat = state.seat_of(member)
    if seat is None:
        raise ValidationError(_("You are watching this game, and hold no cards in it."))
    return state.stored, seat


def _lay(state: RoomState, seat: int, cards: Sequence[str | int]) -> None:
    """People name their cards, and bots give ranks."""
    assert state.stored
    state.game.choose_face_up(seat, cards)
    choices = state.stored.choices
    choices += [None] * (seat + 1 - len(choices))
    choices[seat] = list(cards)


class _Turns:
    """One run of moves, from reading the game to writing it."""

    def __init__(self, state: RoomState, on_worker: bool = False) -> None:
        assert state.stored
        self.state, self.stored, self.game = state, state.stored, state.game
        self.movable = {StoredGame.Status.HOUSE, *([StoredGame.Status.WORKER] if on_worker else [])}
        self.versions = cache(self._versions)

    def play_on(self, back: Member | None = None) -> bool:
        """Let the bots move, and store the game. Whoever has just moved is `back` in their seat."""
        if back and (mover := self.state.member(back.pk)) and mover.covered:
            Member.objects.filter(pk=mover.pk).update(covered=False)
            mover.covered = False
        deadline = time.monotonic() + limits.SECONDS_AT_A_TIME
        for _move in range(limits.MOVES_AT_A_TIME):
            if self._status() not in self.movable:
                break
            self._take_turn(self.state.to_act()[0])
            if time.monotonic() > deadline:
                break
        return self.store()

    def store(self, counts: bool = True) -> bool:
        """Write the game, unless someone else has since it was read. `state` is then current."""
        stored, game = self.stored, self.game
        forfeit = {"seat": game.forfeited_by, "cause": game.forfeit_cause}
        losses, status = game.losses if counts else None, self._status()
        changes = {
            "choices": stored.choices,
            "stand_in_moves": stored.stand_in_moves,
            "playouts_spent": stored.playouts_spent,
            "moves": game.move_codes(),
            "forfeit": None if game.forfeited_by is None else forfeit,
            "status": status,
            "loss": losses[0] if losses else None,
            "step": stored.step + 1,
            "moved_at": timezone.now(),
            "strikes": 0,
        }
        if stored.to_log and not counts:
            changes["fate"] = Fate(Kind.WAS_CALLED_OFF).facts()
        try:
            with lock_room(self.state):
                if not StoredGame.objects.filter(pk=stored.pk, step=stored.step).update(**changes):
                    raise _Overtaken
                if losses:
                    self._count(losses)
                if status == StoredGame.Status.WORKER and status not in self.movable:
                    MOVES.wake()
        except _Overtaken:
            return False
        return True

    def _count(self, losses: Sequence[float]) -> None:
        for member_id, loss in zip(self.stored.member_ids, losses, strict=True):
            if member_id is not None:
                member = Member.objects.filter(pk=member_id)
                run = F("losses_in_a_row") + 1 if loss else 0
                member.update(games=F("games") + 1, losses=F("losses") + loss, losses_in_a_row=run)
        if self.stored.to_log:
            scoring.log(self.stored, self.game.places or [])

    def _versions(self) -> dict[int, Version | None]:
        opponents = self.stored.opponents.select_related("version__bot")
        light = opponents.defer("version__source", "version__report")
        return {each.seat: each.version for each in light}

    def _status(self) -> StoredGame.Status:
        if self.game.over:
            return StoredGame.Status.OVER
        if self.state.awaited():
            return StoredGame.Status.PERSON
        # An upload's forced move waits for the worker too: a quicker reply would tell the table
        # that the bot had no choice.
        seat = self.state.to_act()[0]
        version = None if self.state.has_left(seat) else self.versions().get(seat)
        return (
            StoredGame.Status.WORKER
            if version and not runs_here(version)
            else StoredGame.Status.HOUSE
        )

    def _take_turn(self, seat: int) -> None:
        stored, game = self.stored, self.game
        if stored.people[seat] is not None:
            answer = ask_house_bot(STAND_IN, stored, game, seat)
            if not answer.face_up:
                stored.stand_in_moves.append(game.moves_made)
        elif (version := self.versions()[seat]) is None:
            game.forfeit(seat, DELETED)
            return
        elif self.state.has_left(seat):
            answer = ask_house_bot(STAND_IN, stored, game, seat)
        elif len(legal := game.legal_moves()) == 1:
            answer = Answer(move=legal[0])
        elif runs_here(version):
            answer = ask_house_bot(version.bot.name, stored, game, seat)
        else:
            answer = ask_upload(version, stored, game, seat)
        if answer.failure:
            # Only its kind: the message could quote the bot's private source.
            game.forfeit(seat, CAUSES[answer.failure.cause].lower())
        elif answer.face_up:
            _lay(self.state, seat, answer.face_up)
        else:
            game.apply(answer.move)
