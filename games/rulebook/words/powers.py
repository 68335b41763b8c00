"""The special cards of a rule set."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from games.engine import JOKER, RANK_LETTERS, Effect, Rules
from games.engine.cards import TWO
from games.rulebook.words.cards import rank_name, rank_plural, some
from games.rulebook.words.point import Point
from games.words import any_of, listed

# By `_kind`: a label that fits under a card, and what one such card does, and what several do.
_KINDS = {
    "plain": ("", "has no power", "have no power"),
    "reset": ("Reset", "starts again", "start again"),
    "follow": ("Follow", "needs a follower", "need a follower"),
    "burn": ("Burn", "burns the pile", "burn the pile"),
    "clear": ("Clear", "clears the pile", "clear the pile"),
    "invisible": ("Glass", "is invisible", "are invisible"),
    "lower": ("Lower", "says go lower", "say go lower"),
    "reversal": ("Low", "turns the game upside down", "turn play low, then back"),
    "skip": ("Skip", "skips a player", "skip a player"),
    "reverse": ("Turn", "changes direction", "change direction"),
    "again": ("Again", "gives another turn", "give another turn"),
    "wild": ("Wild", "is wild", "are wild"),
}
_SIGNS = {"plain": "", "follow": "reset", "clear": "burn", "reversal": "lower"}
_GOES_ON = {
    "in_order": "only in order",
    "on_anything": "on anything",
    "not_on_lower": "on anything, unless play must go lower",
}
_PLACES = {TWO: "A two is the lowest card.", JOKER: "A joker beats an ace."}
_MOST_DRAWN = 4


def ranks_in_play(rules: Rules) -> list[int]:
    return [rank for rank in rules.effects if rank != JOKER or rules.jokers]


def ranks_where(rules: Rules, **wanted: object) -> list[int]:
    """The ranks in play whose `Effect` has these values."""
    return [
        rank
        for rank in ranks_in_play(rules)
        if all(getattr(rules.effects[rank], name) == value for name, value in wanted.items())
    ]


def named(ranks: Iterable[int]) -> str:
    """Any one of them: "an eight or ten". Empty if there are none."""
    first, *others = sorted(ranks) or [0]
    return any_of([some(first), *map(rank_name, others)]) if first else ""


def wild_names(rules: Rules) -> list[str]:
    """The ranks that go on anything."""
    return [rank_name(rank) for rank in ranks_where(rules, goes_on="on_anything")]


def _kind(effect: Effect) -> str:
    """The one thing that a player would say first about a card."""
    if effect.needs_follow:
        return "follow"
    if effect.switches_low:
        return "reversal"
    if effect.power == "burn" and not effect.again:
        return "clear"
    if effect.power != "plain":
        return effect.power
    traits = {"reverse": effect.reverse, "again": effect.again, "wild": effect.tier}
    return next((kind for kind, has in traits.items() if has), "plain")


def mark(effect: Effect) -> str:
    """The sign that cards.css draws on such a card, if any."""
    return _SIGNS.get(_kind(effect), _kind(effect))


@lru_cache(maxsize=64)
def marks(rules: Rules) -> Mapping[str, str]:
    signs = {RANK_LETTERS[rank]: mark(effect) for rank, effect in rules.effects.items()}
    return {letter: sign for letter, sign in signs.items() if sign}


def short_label(effect: Effect) -> str:
    return _KINDS[_kind(effect)][0]


def summary(effect: Effect) -> str:
    """What such cards do, in a line: "Burn the pile, change direction"."""
    kind, usual = _kind(effect), Effect.from_words(effect.power)
    parts = [_KINDS[kind][2]]
    if effect.goes_on != usual.goes_on:
        parts = [*parts * (kind != "wild"), f"go {_GOES_ON[effect.goes_on]}"]
    if effect.again and kind not in ("burn", "again"):
        parts.append(_KINDS["again"][2])
    if effect.reverse and kind != "reverse":
        parts.append(_KINDS["reverse"][2])
    return ", ".join(parts).capitalize()


def special_cards(rules: Rules) -> Iterator[Point]:
    alike: dict[Effect, list[int]] = {}
    for rank in ranks_in_play(rules):
        # A ten with no power is news to anyone who has played before.
        if rules.effects[rank] != Effect() or Rules().effects[rank] != Effect():
            alike.setdefault(rules.effects[rank], []).append(rank)
    for effect, ranks in alike.items():
        yield _point(rules, effect, ranks)
    if rules.four_of_a_kind != "off":
        plain = next((rank for rank in (9, 6, 5, 4) if rules.effects[rank] == Effect()), 9)
        own_power = any(
            effect.reverse or _kind(effect) in ("skip", "clear")
            for effect, ranks in alike.items()
            if ranks != [JOKER]
        )
        yield Point(
            "When the top four cards are the same number, the pile leaves the game. Draw, then go "
            "again." + " Their own power does nothing." * own_power,
            title="Four of a kind burns the pile.",
            ruling="Jokers never make four of a kind." if rules.jokers else "",
            cards=tuple(RANK_LETTERS[plain] + suit for suit in "CDSH"),
        )


def _point(rules: Rules, effect: Effect, ranks: list[int]) -> Point:
    _, one_does, several_do = _KINDS[_kind(effect)]
    if len(ranks) == 1:
        title = f"{rank_name(ranks[0])} {one_does}."
    else:
        title = f"{listed([rank_plural(rank) for rank in ranks])} {several_do}."
    text = " ".join(_sentences(rules, effect, ranks))
    return Point(
        text if len(ranks) == 1 else text.replace("It ", "Each ", 1),
        title=title.capitalize(),
        ruling=_ruling(rules, effect, ranks),
        cards=tuple(
            "**" if rank == JOKER else RANK_LETTERS[rank] + "SHCD"[rank % 4]
            for rank in ranks[:_MOST_DRAWN]
        ),
    )


def _sentences(rules: Rules, effect: Effect, ranks: list[int]) -> Iterator[str]:
    if effect == Effect():
        yield "It is played in order, like any other card."
    elif effect.goes_on != "in_order" or Effect.from_words(effect.power).tier:
        yield f"It goes {_GOES_ON[effect.goes_on]}."
    if effect.goes_on == "in_order":
        yield from (_PLACES[rank] for rank in ranks if rank in _PLACES)
    wild = named(ranks_where(rules, goes_on="on_anything"))
    exempt = f" {wild.capitalize()} can still be played." if wild else ""
    if effect.needs_follow:
        yield "Then you must play again at once. Any card will do."
    elif effect.switches_low:
        yield f"Everyone must play seven or lower, until the next seven turns it back.{exempt}"
    elif effect.power == "reset":
        yield "Anything goes on it."
    elif effect.power == "burn":
        yield "The whole pile leaves the game."
    elif effect.power == "invisible":
        yield "The next card must beat the one underneath, if there is one."
    elif effect.power == "lower":
        limit = rank_name(ranks[0]) if len(ranks) == 1 else "the same"
        yield f"The card played on {named(ranks)} must be {limit} or lower.{exempt}"
    elif effect.power == "skip":
        yield "Each one you play makes one more player miss a turn, you included."
    if effect.reverse:
        yield "Play changes direction until the next such card. Several at once count as one."
    if effect.again:
        yield "Draw, then go again."
    elif effect.power == "burn":
        yield "The next player starts a new one."


def _ruling(rules: Rules, effect: Effect, ranks: list[int]) -> str:
    if effect.needs_follow:
        return (
            "Follow before you draw, from the same place the two came from. With nothing left "
            "there, pick up the pile, twos and all. Another two needs a follower of its own, "
            "but twos that burn the pile need none."
        )
    if effect.switches_low:
        resets = named(ranks_where(rules, power="reset"))
        reset = f"Anything goes on {resets}, but then play stays low. " if resets else ""
        return (
            f"Turns keep their order. Several sevens at once count as one. {reset}"
            "An empty pile ends it."
        )
    if effect.power == "invisible" and ranks != [JOKER] and rules.four_of_a_kind != "off":
        burn = "still burn" if rules.four_of_a_kind == "adjacent" else "do not burn"
        return f"Four {rank_plural(ranks[0])} together {burn} the pile."
    return ""
