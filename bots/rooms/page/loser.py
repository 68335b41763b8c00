"""The loser's moment at the end of a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from bots.rooms.faces import Face
from bots.rooms.state import RoomState
from games.engine import layouts
from games.rulebook.words.cards import card_count, number
from games.words import listed

UNNAMED = Face("You", "yellow", "😩")  # a game against bots asks for no name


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
        names = ["you" if seat == viewer else faces[seat].name for seat in last]
        return Loss([faces[seat] for seat in last], f"Last place is shared by {listed(names)}.")
    (seat,) = last
    words = ""
    if game.forfeited_by is None:
        table = layouts(game, game.moves_made)[-1]
        held = sum(len(layer[seat]) for layer in (table.hands, table.face_up, table.face_down))
        who = "You are" if seat == viewer else f"{faces[seat].name} is"
        words = f"{who} left with {card_count(held)}."
    alone = seat == viewer and not state.room.shared
    return Loss([UNNAMED if alone else faces[seat]], words, _remark(state, seat))


def _remark(state: RoomState, seat: int) -> str:
    """A member's tally describes only the room's latest game."""
    assert state.stored
    loser = state.member(state.stored.member_ids[seat])
    if loser is None or not state.is_live:
        return ""
    if loser.losses_in_a_row > 1:
        return f"{number(loser.losses_in_a_row).capitalize()} losses in a row!"
    if loser.games > 2 and loser.losses <= 1:
        return f"A first loss in {number(loser.games)} games!"
    return ""
