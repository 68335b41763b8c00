"""A review in plain words, the same on the site and in the terminal."""

from collections.abc import Iterable
from typing import NamedTuple

from bots.review.course import Course
from bots.review.decisions import FACE_UP, moves_before
from bots.review.habits import Example, Habit, Review
from bots.review.mistakes import Kind, Mistake
from games.engine import Move, Record
from games.engine.cards import LETTER_RANKS
from games.rulebook.graph import Graph
from games.rulebook.words.cards import some
from games.rulebook.words.moves import move_name
from games.words import listed

POINTS = (
    "A move that raises the chance of losing from 40% to 45% costs 5 points. Points add up over a "
    "game, and a rival's mistakes give some back, so they are not a loss rate and can pass 100."
)


class Wording(NamedTuple):
    title: str
    advice: str


HABITS: dict[str, Wording] = {
    Kind.FACE_UP: Wording(
        "It lays the wrong cards face up",
        "Face-up cards are played last, with nothing to fall back on, so they should be cards that "
        "fit on most piles. Look at choose_face_up.",
    ),
    Kind.TOO_HIGH: Wording(
        "It plays high cards when lower ones would do",
        "That leaves it with low cards, which fit on few piles. Get rid of those while you can.",
    ),
    Kind.TOO_LOW: Wording(
        "It plays low when a higher card is better",
        "A higher card can make the next player pick up. view.known and view.face_up show what "
        "they hold.",
    ),
    Kind.TOO_FEW: Wording(
        "It plays too few cards of a rank at once",
        "Playing a pair or more together empties the hand sooner, and may burn the pile. Look at "
        "move.count.",
    ),
    Kind.TOO_MANY: Wording(
        "It plays too many cards of a rank at once",
        "Strong cards played one at a time each answer a pile. Look at move.count.",
    ),
    Kind.SPENT_SPECIAL: Wording(
        "It spends special cards too soon",
        "A card that goes on anything is worth most when nothing else fits. view.effects says "
        "which those are.",
    ),
    Kind.KEPT_SPECIAL: Wording(
        "It holds on to special cards too long",
        "One played at the right moment can burn a dangerous pile, or stop a rival from going out.",
    ),
    Kind.PICKED_UP: Wording(
        "It picks up the pile when it has a better move",
        "Picking up by choice seldom pays. Look at move.kind before choosing from "
        "view.legal_moves.",
    ),
    Kind.PLAYED_ON: Wording(
        "It plays a card when it should keep its hand",
        "Picking up a small or strong pile, or taking a chance, can cost less than the card does.",
    ),
    Kind.TOOK_A_CHANCE: Wording(
        "It takes a chance on the stock at the wrong time",
        "view.unseen and view.playable say how likely the card is to fit.",
    ),
    Kind.WRONG_PICKUP: Wording(
        "It takes the wrong face-up card with the pile",
        "The cards that it leaves are played last, so take the one that is hardest to play.",
    ),
}


def points(cost: float) -> str:
    return f"{100 * cost:,.{0 if cost >= 0.1 else 1}f}"


def cost_of(habit: Habit) -> str:
    rivals = points(habit.rivals_cost) if habit.rivals_cost > 0.0005 else "nothing"
    doubt = " The difference could be luck." if habit.is_weakness and not habit.clear else ""
    return f"This costs it {points(habit.cost)} points a game, and its rivals {rivals}.{doubt}"


def how_judged(review: Review) -> str:
    if review.judge == "network":
        return "Each move was judged by oracle's network, on what the bot could see."
    return (
        "oracle's network does not know these rules or this table, so a sample of the moves was "
        "judged by playouts, on what the bot could see. That is rougher, and leaves out the end of "
        "each game."
    )


def when(mistake: Mistake) -> str:
    return "face-up cards" if mistake.move == FACE_UP else f"move {mistake.move}"


def position(example: Example) -> str:
    if example.move == FACE_UP:
        return f"It was dealt {example.held}."
    under = example.pile_count - len(example.pile.split())
    pile = f"{example.pile} on {under} more" if under else example.pile or "empty"
    return f"Move {example.move}: held {example.held}; pile {pile}; stock {example.stock_count}."


def choice(mistake: Mistake) -> str:
    name = _row_name if mistake.move == FACE_UP else lambda move: move_name(Move.parse(move))
    played, better = name(mistake.played), name(mistake.better)
    return (
        f"It chose to {played} (chance of losing: {mistake.chance_played:.0%}). "
        f"It was better to {better} ({mistake.chance_better:.0%})."
    )


def graph(record: Record, course: Course, also: Iterable[Mistake] = ()) -> Graph | None:
    """`also` are a review's examples in this game. None if the game ended before any move."""
    if len(course.chances) < 2:
        return None
    labels: dict[int, str] = {}
    notes: dict[int, str] = {}
    for move, mistake in sorted({each.move: each for each in (*course.worst, *also)}.items()):
        made = moves_before(move)
        lead = "The face-up cards." if move == FACE_UP else f"Move {move} is next."
        labels.setdefault(made, when(mistake))
        notes[made] = f"{notes.get(made, '')} {lead} {choice(mistake)}".lstrip()
    return Graph(record.players[course.seat], course.chances, labels, notes)


def _row_name(row: str) -> str:
    letters = row.split()
    cards = [some(LETTER_RANKS[each], letters.count(each)) for each in dict.fromkeys(letters)]
    return f"lay {listed(cards)} face up"
