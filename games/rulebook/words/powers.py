"""The special cards of a rule set."""

from collections.abc import Iterator

from games.engine import JOKER, RANK_LETTERS, Rules
from games.rulebook.words.cards import rank_name, rank_plural, some
from games.rulebook.words.point import Point
from games.wording import listed


def wild_names(rules: Rules) -> list[str]:
    """The ranks that go on anything."""
    ranks = [2, 10, rules.invisible_rank, JOKER if rules.jokers else None]
    return [rank_name(rank) for rank in ranks if rank]


def special_cards(rules: Rules) -> Iterator[Point]:
    yield _two(rules)
    yield Point(
        "It goes on anything. The whole pile leaves the game. Draw, then go again.",
        title="Ten burns the pile.",
        cards=("TD",),
    )
    if rules.seven != "plain":
        yield _seven(rules)
    if rules.invisible_rank:
        yield _invisible(rules.invisible_rank)
    if rules.skip_rank:
        yield _skip(rules.skip_rank, rules.invisible_rank)
    if rules.jokers:
        yield Point(
            "It goes on anything.",
            title="Joker clears the pile.",
            ruling="The pile leaves the game, and the next player starts a new one. "
            "Jokers never make four of a kind.",
            cards=("**",),
        )
    plain = next(r for r in (9, 6, 5) if r not in (rules.invisible_rank, rules.skip_rank))
    yield Point(
        "When the top four cards are the same number, the pile burns, just as with a ten.",
        title="Four of a kind burns it too.",
        cards=tuple(RANK_LETTERS[plain] + suit for suit in "CDSH"),
    )


def _two(rules: Rules) -> Point:
    if not rules.two_needs_follow:
        text = "It goes on anything, and anything goes on it."
        return Point(text, title="Two starts again.", cards=("2S",))
    return Point(
        "It goes on anything, and then you must play again at once. Any card will do.",
        title="Two needs a follower.",
        ruling="Follow before you draw, from the same place the two came from. With nothing left "
        "there, pick up the pile, twos and all. Another two needs a follower of its own, "
        "but twos that burn the pile need none.",
        cards=("2S",),
    )


def _seven(rules: Rules) -> Point:
    exempt = f"A {listed(wild_names(rules), 'or')} still goes."
    if rules.seven == "next_lower":
        text = f"The card played on a seven must be seven or lower. {exempt}"
        return Point(text, title="Seven says go lower.", cards=("7C",))
    return Point(
        f"Everyone must play seven or lower, until the next seven turns it back. {exempt}",
        title="Seven turns the game upside down.",
        ruling="Turns keep their order. Several sevens at once count as one. Anything goes on a "
        "two, but then play stays low. An empty pile ends it.",
        cards=("7C",),
    )


def _invisible(rank: int) -> Point:
    return Point(
        "It goes on anything. The next player must beat the card underneath, if there is one.",
        title=f"{rank_name(rank).capitalize()} is invisible.",
        ruling=f"Four {rank_plural(rank)} together still burn the pile.",
        cards=(RANK_LETTERS[rank] + "H",),
    )


def _skip(rank: int, invisible_rank: int | None) -> Point:
    text = (
        f"Each {rank_name(rank)} you play makes one more player miss a turn, counting round the "
        "table, you included. A play that burns the pile skips nobody"
    )
    if invisible_rank:
        text += f", nor does {some(invisible_rank)} on top"
    return Point(
        f"{text}.",
        title=f"{rank_name(rank).capitalize()} skips a player.",
        cards=(RANK_LETTERS[rank] + "S",),
    )
