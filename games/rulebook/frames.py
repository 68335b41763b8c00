"""A game as a series of frames: all that a page may draw of each position.

This is the one place where cards are hidden from a viewer. Templates and scripts see only frames.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine import Game, Layout, layouts
from games.rulebook.labels import Label, labels
from games.rulebook.words.cards import FACE_DOWN, card_count, card_name, short_place
from games.rulebook.words.kinds import marks
from games.rulebook.words.moves import Narrator, demand, direction, way
from games.words import npgettext, pgettext

GAP = "--"  # keeps the place of a table card that has gone
ONLOOKER = -1  # the seat of a viewer who holds no cards
PILE_SHOWN = 5
HEAP_SHOWN = 3

Cards = tuple[str, ...]


@dataclass(frozen=True)
class Viewer:
    """Whose eyes a game is seen through. With no seat, every card is shown."""

    seat: int | None = None
    remembers: bool = True  # show the cards of other hands that everyone has seen

    def hand(self, layout: Layout, seat: int) -> Cards:
        if self.seat in (None, seat):
            return layout.hands[seat]
        known = layout.known[seat] if self.remembers else ()
        return (FACE_DOWN,) * (len(layout.hands[seat]) - len(known)) + known

    def unseen(self, cards: Cards) -> Cards:
        return cards if self.seat is None else (FACE_DOWN,) * len(cards)


@dataclass(frozen=True)
class SeatFrame:
    number: int
    name: str
    hand: Cards
    face_up: Cards
    face_down: Cards
    note: str
    place: str
    label: Label


@dataclass(frozen=True)
class Frame:
    number: int  # of moves made
    seats: list[SeatFrame]
    turn: int | None
    pile: Cards
    stock: Cards
    burned: Cards
    counts: dict[str, int]
    demand: str
    way: str
    direction: str
    marks: Mapping[str, str]  # by a rank's letter, the sign of its power
    told: str
    motion: dict[str, Any] | None
    printed: str = ""  # by the bot that made the move, for its author

    @property
    def card_slots(self) -> dict[str, list[str]]:
        slots = {"pile": self.pile, "stock": self.stock, "burned": self.burned}
        for seat in self.seats:
            slots[f"hand-{seat.number}"] = seat.hand
            slots[f"up-{seat.number}"] = seat.face_up
            slots[f"down-{seat.number}"] = seat.face_down
        return {slot: list(cards) for slot, cards in slots.items()}

    @property
    def text_slots(self) -> dict[str, str]:
        notes = {f"note-{seat.number}": seat.note for seat in self.seats}
        places = {f"place-{seat.number}": seat.place for seat in self.seats}
        counts = {heap: str(count) for heap, count in self.counts.items()}
        words = {"told": self.told, "demand": self.demand, "printed": self.printed}
        return words | {"way": self.way, "direction": self.direction} | counts | notes | places


def packed(series: Sequence[Frame]) -> dict[str, Any]:
    """Frames for board.js, each holding only the slots that differ from the one before."""
    changes = []
    cards: dict[str, list[str]] = {}
    text: dict[str, str] = {}
    shown: set[str] = set()
    for frame in series:
        new_cards, new_text = frame.card_slots, frame.text_slots
        changes.append(
            {
                "number": frame.number,
                "turn": frame.turn,
                "motion": frame.motion,
                "cards": {slot: now for slot, now in new_cards.items() if cards.get(slot) != now},
                "text": {slot: now for slot, now in new_text.items() if text.get(slot) != now},
            }
        )
        cards, text = new_cards, new_text
        shown.update(*cards.values())
    return {
        "frames": changes,
        "card_names": {card: card_name(card) for card in sorted(shown - {GAP})},
    }


def frames(game: Game, narrator: Narrator, viewer: Viewer, since: int = 0) -> list[Frame]:
    """The table after `since` moves, and after each later one."""
    tables = layouts(game, since)
    rows = [tuple(row) for row in game.chosen_face_up or tables[0].face_up]
    step = game.rewound(game.moves_made - sum(bool(table.event) for table in tables))
    series = []
    for table in tables:
        if event := table.event:
            before = step.view(event.seat)
            step.apply(event.move)
            told = narrator.move(event, before, step)
        else:
            told = narrator.opening(step)
        shown = game if table is tables[-1] else step
        series.append(_frame(shown, table, rows, narrator, viewer, told))
    return series


def _frame(
    game: Game, layout: Layout, rows: Sequence[Cards], narrator: Narrator, viewer: Viewer, told: str
) -> Frame:
    view = game.view(0)  # only its public parts are read
    places = {seat: place for place, seat in enumerate(view.out, 1)}
    if game.places and game.forfeited_by is None:
        places = dict(enumerate(game.places))
    playing = not game.over and not game.choosing
    cut = labels(tuple(narrator.names))
    seats = [
        SeatFrame(
            number=seat,
            name=name,
            hand=viewer.hand(layout, seat),
            face_up=_in_place(rows[seat], layout.face_up[seat]),
            face_down=(GAP,) * (game.rules.table_cards - len(layout.face_down[seat]))
            + viewer.unseen(layout.face_down[seat]),
            note=_note(layout, seat),
            place=short_place(places[seat]) if seat in places else "",
            label=cut[seat],
        )
        for seat, name in enumerate(narrator.names)
    ]
    return Frame(
        number=game.moves_made,
        seats=seats,
        turn=game.turn if playing else None,
        pile=layout.pile[-PILE_SHOWN:],
        stock=viewer.unseen(layout.stock[:HEAP_SHOWN][::-1]),
        burned=layout.burned[-HEAP_SHOWN:],
        counts={"pile": len(layout.pile), "stock": len(layout.stock), "burned": len(layout.burned)},
        demand=demand(view) if playing else "",
        way=(turning := way(view)),
        direction=direction(view) if turning else "",
        marks=marks(game.rules),
        told=f"{told} {narrator.result(game)}" if game.over else told,
        motion=_motion(layout),
    )


def _note(layout: Layout, seat: int) -> str:
    if held := len(layout.hands[seat]):
        return card_count(held)
    if left := len(layout.face_up[seat]) + len(layout.face_down[seat]):
        return npgettext("table cards", "%(count)s left", "%(count)s left", left) % {"count": left}
    return pgettext("has no cards left", "out")


def _in_place(row: Cards, left: Cards) -> Cards:
    if row == left:
        return row
    remaining = Counter(left)
    placed = []
    for card in row:
        placed.append(card if remaining[card] > 0 else GAP)
        remaining[card] -= 1
    return tuple(placed)


def _motion(layout: Layout) -> dict[str, Any] | None:
    event = layout.event
    if event is None:
        return None
    pile_goes = "out" if event.burned else "to_hand" if event.picked_up else None
    motion = {"seat": event.seat, "laid": list(layout.moved), "pile_goes": pile_goes}
    return motion | {"from_stock": True} if event.move.kind == "chance" else motion
