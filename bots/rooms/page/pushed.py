"""Rendering the table for a page that waits on others' moves, so that it need not ask for it."""

from functools import lru_cache
from uuid import UUID

from django.template.loader import render_to_string
from django.utils import translation

from bots.rooms.identity import identity_of_session
from bots.rooms.models import Member
from bots.rooms.page.context import page_context
from bots.rooms.state import RoomState, read_room


class TableRenderer:
    """Renders for one stream. Whenever it gives nothing, the page asks as it does when it polls.

    It is made in the reader's request, and keeps their language for the threads that call it.
    """

    def __init__(self, state: RoomState, me: Member, session_key: str, csrf_token: str) -> None:
        self._room_id, self._session_key, self._csrf_token = state.room.pk, session_key, csrf_token
        self._own_part = _part_played(state, me)
        self._language = translation.get_language()

    def __call__(self, revision: int) -> dict[str, object] | None:
        state = _room_at(self._room_id, revision)
        # The browser may have signed out, or lost its seat, since the stream began.
        me = state and identity_of_session(self._session_key).member_of(state)
        if not (state and me and state.is_live and state.in_play):
            return None
        before, self._own_part = self._own_part, _part_played(state, me)
        if self._own_part not in (None, before):  # a mover has the answer to the move
            return None
        with translation.override(self._language):
            context = page_context(state, me) | {"csrf_token": self._csrf_token, "messages": ()}
            markup = render_to_string("rooms/update.html", context)
        return {
            "revision": state.room.revision,
            "game": str(state.room.latest_game_id),
            "markup": markup,
        }


@lru_cache(maxsize=16)
def _room_at(room_id: UUID, revision: int) -> RoomState | None:
    """Read once for all of a room's streams, which hear of a revision together."""
    return read_room(room_id)


def _part_played(state: RoomState, member: Member) -> tuple[UUID, int] | None:
    """Changes with each of the member's moves. None until they have chosen their face-up cards."""
    seat = state.seat_of(member)
    if state.stored is None or seat is None or seat in state.game.choosing:
        return None
    return state.stored.pk, sum(event.seat == seat for event in state.game.history)
