"""The person's own cards, arranged as the buttons that play them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games import words
from games.engine import RANK_LETTERS, Move, Rules, rank_of
from games.rulebook.frames import GAP, SeatFrame
from games.rulebook.words.cards import letters, number, some
from games.rulebook.words.moves import move_name

STUCK = ("pickup", "chance")  # the moves that need no card of one's own
STACKS_IN_A_ROW = 7
ROOM = 4.3  # card widths that a phone can lay side by side
OVERLAPPED = 0.36  # of a card's width shows beneath the next of its rank


@dataclass(frozen=True)
class Offer:
    """A legal move, with its chance of not losing if a hint was asked for."""

    move: Move
    percent: int | None = None
    best: bool = False
    cards: Sequence[str] = ()

    @property
    def chance(self) -> str:
        return "" if self.percent is None else words.percent(self.percent / 100)

    @property
    def label(self) -> str:
        name = capfirst(move_name(self.move))
        if self.percent is None:
            return name
        # Translators: the move is named in the infinitive, as in "Play two eights".
        return _("%(move)s, %(chance)s chance of not losing") % {
            "move": name,
            "chance": self.chance,
        }

    @property
    def how_many(self) -> str:
        return capfirst(number(self.move.count))


@dataclass(frozen=True)
class Stack:
    """The cards of one rank, and the ways to play them: fewest cards first."""

    rank: int
    cards: Sequence[str]
    offers: Sequence[Offer]

    @property
    def key(self) -> str:
        """The letter that is drawn on the cards."""
        letter = RANK_LETTERS[self.rank]
        return letters().get(letter, letter)

    @property
    def name(self) -> str:
        return some(self.rank, len(self.cards))

    @property
    def label(self) -> str:
        # Translators: the move is as in "Play two eights". The player may play fewer of them.
        return (
            _("%(move)s, or fewer") % {"move": self.most.label} if self.fewer else self.most.label
        )

    @property
    def most(self) -> Offer:
        return self.offers[-1]

    @property
    def fewer(self) -> Sequence[Offer]:
        return self.offers[:-1]

    @property
    def likeliest(self) -> Offer:
        return max(self.offers, key=lambda offer: (offer.best, offer.percent or 0))


@dataclass(frozen=True)
class Hand:
    """Whichever layer the person plays from is held; the layers after it stay on the table."""

    seat: SeatFrame
    offers: tuple[Offer, ...]

    @cached_property
    def held(self) -> list[str]:
        return sorted(self.seat.hand or _present(self.seat.face_up), key=rank_of)

    @property
    def from_face_up(self) -> bool:
        return bool(self.held) and not self.seat.hand

    @property
    def blind(self) -> list[str]:
        return [] if self.held else _present(self.seat.face_down)

    @property
    def face_up(self) -> Sequence[str]:
        return () if self.from_face_up else self.seat.face_up

    @property
    def face_down(self) -> Sequence[str]:
        return () if self.blind else self.seat.face_down

    @cached_property
    def stacks(self) -> list[Stack]:
        ranks = groupby(self.held, rank_of)
        return [_stack(rank, list(cards), self.offers) for rank, cards in ranks]

    @property
    def flip(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.move.kind == "flip"), None)

    @property
    def pickups(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.move.kind == "pickup"]

    @property
    def chance(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.move.kind == "chance"), None)

    @property
    def stuck(self) -> bool:
        return bool(self.offers) and all(offer.move.kind in STUCK for offer in self.offers)

    @property
    def full(self) -> bool:
        return len(self.stacks) + OVERLAPPED * (len(self.held) - len(self.stacks)) > ROOM

    def rows(self) -> list[list[Stack]]:
        if len(self.stacks) <= STACKS_IN_A_ROW:
            return [self.stacks]
        half = (len(self.stacks) + 1) // 2
        return [self.stacks[:half], self.stacks[half:]]


def offers_for(moves: Sequence[Move], chances: Mapping[Move, float]) -> list[Offer]:
    if not chances:
        return [Offer(move) for move in moves]
    best = max(chances, key=chances.__getitem__)
    return [Offer(move, round(100 * chances[move]), move == best) for move in moves]


def candidates(seat: SeatFrame, rules: Rules) -> list[tuple[str, bool]]:
    """The cards that may lie face up, with the strongest marked to begin with."""
    cards = [*seat.face_up, *seat.hand]
    wanted = Counter(rules.default_face_up(map(rank_of, cards)))
    marked = []
    for card in cards:  # of two equal ranks, the one already face up stays there
        marked.append((card, wanted[rank_of(card)] > 0))
        wanted[rank_of(card)] -= 1
    return sorted(marked, key=lambda pair: rank_of(pair[0]))


def after_choosing(seat: SeatFrame, row: Sequence[str | int]) -> SeatFrame:
    """The person's cards once they, or a stand-in by ranks, have chosen before the others."""
    left, laid = [*seat.face_up, *seat.hand], []
    for wanted in row:
        laid.append(next(card for card in left if wanted in (card, rank_of(card))))
        left.remove(laid[-1])
    return replace(seat, face_up=tuple(laid), hand=tuple(left), note="")


def _present(row: Sequence[str]) -> list[str]:
    return [card for card in row if card != GAP]


def _stack(rank: int, cards: list[str], offers: Sequence[Offer]) -> Stack:
    plays = [offer for offer in offers if offer.move.kind == "play" and offer.move.rank == rank]
    return Stack(rank, cards, [replace(play, cards=cards[: play.move.count]) for play in plays])
