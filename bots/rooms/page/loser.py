"""The loser's moment at the end of a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bots.rooms.faces import Face
from bots.rooms.state import RoomState
from games.engine import layouts
from games.rulebook.words.cards import number
from games.words import listed

UNNAMED = Face("", "yellow", "😩")  # a game against bots asks for no name


@dataclass(frozen=True)
class Loss:
    faces: Sequence[Face]
    words: str
    remark: str = ""


def loss_in(state: RoomState, faces: Sequence[Face], viewer: int | None) -> Loss | None:
    """Of whoever came last. None if the game was called off."""
    assert state.stored
    game, places = state.game, state.game.places
    if state.stored.loss is None or not places:
        return None
    last = [seat for seat, place in enumerate(places) if place == max(places)]
    if len(last) > 1:
        return Loss([faces[seat] for seat in last], _shared(last, faces, viewer))
    (seat,) = last
    words = ""
    if game.forfeited_by is None:
        table = layouts(game, game.moves_made)[-1]
        held = sum(len(layer[seat]) for layer in (table.hands, table.face_up, table.face_down))
        if seat == viewer:
            words = ngettext(
                "You are left with %(count)s card.", "You are left with %(count)s cards.", held
            )
        else:
            words = ngettext(
                "%(name)s is left with %(count)s card.",
                "%(name)s is left with %(count)s cards.",
                held,
            )
        words %= {"name": faces[seat].name, "count": held}
    alone = seat == viewer and not state.room.shared
    return Loss([UNNAMED if alone else faces[seat]], words, _remark(state, seat))


def _shared(last: Sequence[int], faces: Sequence[Face], viewer: int | None) -> str:
    others = {"names": listed(faces[seat].name for seat in last if seat != viewer)}
    if viewer in last:
        return _("You share last place with %(names)s.") % others
    return _("Last place is shared by %(names)s.") % others


def _remark(state: RoomState, seat: int) -> str:
    """A member's tally describes only the room's latest game."""
    assert state.stored
    loser = state.member(state.stored.member_ids[seat])
    if loser is None or not state.is_live:
        return ""
    if (run := loser.losses_in_a_row) > 1:
        words = ngettext("%(number)s loss in a row!", "%(number)s losses in a row!", run)
        return capfirst(words % {"number": number(run)})
    if loser.games > 2 and loser.losses <= 1:
        return ngettext(
            "A first loss in %(number)s game!", "A first loss in %(number)s games!", loser.games
        ) % {"number": number(loser.games)}
    return ""
