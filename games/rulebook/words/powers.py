"""The special cards of a rule set."""

from collections.abc import Callable, Iterable, Iterator

from django.utils.text import capfirst

from games.engine import JOKER, RANK_LETTERS, Effect, Rules
from games.engine.cards import TWO
from games.rulebook.words.cards import rank_name, rank_plural, some, some_as_object
from games.rulebook.words.kinds import heading, kind_of
from games.rulebook.words.point import Point, sentences
from games.words import any_of, listed, ngettext
from games.words import gettext as _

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


def naming(sentence: str, ranks: Iterable[int], form: Callable[[int], str]) -> str:
    """The sentence with any one of them as its `cards`: "an eight or a ten". With none, nothing."""
    cards = any_of(map(form, sorted(ranks)))
    return capfirst(sentence % {"cards": cards}) if cards else ""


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
            effect.reverse or kind_of(effect) in ("skip", "clear")
            for effect, ranks in alike.items()
            if ranks != [JOKER]
        )
        yield Point(
            sentences(
                _("When the top four cards are the same number, the pile leaves the game."),
                _("Draw, then go again."),
                _("Their own power does nothing.") if own_power else "",
            ),
            title=_("Four of a kind burns the pile."),
            ruling=_("Jokers never make four of a kind.") if rules.jokers else "",
            cards=tuple(RANK_LETTERS[plain] + suit for suit in "CDSH"),
        )


def _point(rules: Rules, effect: Effect, ranks: list[int]) -> Point:
    cards = rank_name(ranks[0]) if len(ranks) == 1 else listed(map(rank_plural, ranks))
    return Point(
        sentences(*_when_played(effect, ranks), *_what_it_does(rules, effect, ranks)),
        title=capfirst(heading(effect, len(ranks)) % {"cards": cards}),
        ruling=_ruling(rules, effect, ranks),
        cards=tuple(
            "**" if rank == JOKER else RANK_LETTERS[rank] + "SHCD"[rank % 4]
            for rank in ranks[:_MOST_DRAWN]
        ),
    )


def _when_played(effect: Effect, ranks: list[int]) -> Iterator[str]:
    if effect == Effect():
        # Translators: "it" and "each" are the ranks in the heading, of any gender.
        yield ngettext(
            "It is played in order, like any other card.",
            "Each is played in order, like any other card.",
            len(ranks),
        )
    elif effect.goes_on == "on_anything":
        yield ngettext("It goes on anything.", "Each goes on anything.", len(ranks))
    elif effect.goes_on == "not_on_lower":
        yield ngettext(
            "It goes on anything, unless play must go lower.",
            "Each goes on anything, unless play must go lower.",
            len(ranks),
        )
    elif Effect.from_words(effect.power).tier:
        yield ngettext("It goes only in order.", "Each goes only in order.", len(ranks))
    if effect.goes_on == "in_order" and TWO in ranks:
        yield _("A two is the lowest card.")
    if effect.goes_on == "in_order" and JOKER in ranks:
        yield _("A joker beats an ace.")


def _what_it_does(rules: Rules, effect: Effect, ranks: list[int]) -> Iterator[str]:
    wild = ranks_where(rules, goes_on="on_anything")
    # Translators: "a two or a ten", as a direct object.
    exempt = naming(_("%(cards)s can still be played."), wild, some_as_object)
    if effect.needs_follow:
        yield _("Then you must play again at once. Any card will do.")
    elif effect.switches_low:
        yield _("Everyone must play seven or lower, until the next seven turns it back.")
        yield exempt
    elif effect.power == "reset":
        yield _("Anything goes on it.")
    elif effect.power == "burn":
        yield _("The whole pile leaves the game.")
    elif effect.power == "invisible":
        yield _("The next card must beat the one underneath, if there is one.")
    elif effect.power == "lower":
        yield _ceiling(ranks)
        yield exempt
    elif effect.power == "skip":
        yield _("Each one you play makes one more player miss a turn, you included.")
    if effect.reverse:
        yield _("Play changes direction until the next such card. Several at once count as one.")
    if effect.again:
        yield _("Draw, then go again.")
    elif effect.power == "burn":
        yield _("The next player starts a new one.")


def _ceiling(ranks: list[int]) -> str:
    if len(ranks) > 1:
        # Translators: "a five or a seven", as a direct object.
        told = _("The card played on %(cards)s must be the same or lower.")
        return naming(told, ranks, some_as_object)
    # Translators: "a seven", as a direct object; and "seven".
    told = _("The card played on %(card)s must be %(rank)s or lower.")
    return told % {"card": some_as_object(ranks[0]), "rank": rank_name(ranks[0])}


def _ruling(rules: Rules, effect: Effect, ranks: list[int]) -> str:
    if effect.needs_follow:
        return _(
            "Follow before you draw, from the same place the two came from. With nothing left "
            "there, pick up the pile, twos and all. Another two needs a follower of its own, "
            "but twos that burn the pile need none."
        )
    if effect.switches_low:
        # Translators: "a two", as a direct object.
        reset = _("Anything goes on %(cards)s, but then play stays low.")
        return sentences(
            _("Turns keep their order. Several sevens at once count as one."),
            naming(reset, ranks_where(rules, power="reset"), some_as_object),
            _("An empty pile ends it."),
        )
    if effect.power == "invisible" and ranks != [JOKER] and rules.four_of_a_kind != "off":
        if rules.four_of_a_kind == "adjacent":
            # Translators: "four threes", as a subject.
            told = _("%(cards)s together still burn the pile.")
        else:
            told = _("%(cards)s together do not burn the pile.")
        return capfirst(told % {"cards": some(ranks[0], 4)})
    return ""
