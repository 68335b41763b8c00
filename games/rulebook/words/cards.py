"""What players call cards.

Each phrase is as it stands inside a sentence. To begin one with it, use Django's `capfirst`:
`str.capitalize` and `str.lower` would spoil a German noun.
"""

from collections.abc import Mapping

from games.engine import JOKER, rank_of
from games.engine.cards import TWO
from games.rulebook.words import ranks
from games.words import cached_by_language, figure, ngettext, pgettext
from games.words import gettext as _

FACE_DOWN = "??"


@cached_by_language(128)
def number(count: int) -> str:
    """Spelled out up to ten. "One" is for a card, with no noun after it: "eins", "une"."""
    spelled = [
        pgettext("number", "one"),
        pgettext("number", "two"),
        pgettext("number", "three"),
        pgettext("number", "four"),
        pgettext("number", "five"),
        pgettext("number", "six"),
        pgettext("number", "seven"),
        pgettext("number", "eight"),
        pgettext("number", "nine"),
        pgettext("number", "ten"),
    ]
    return spelled[count - 1] if 0 < count <= len(spelled) else figure(count)


@cached_by_language(128)
def rank_name(rank: int) -> str:
    """With no article: "jack", "Bube"."""
    return ranks.names()[rank - TWO]


@cached_by_language(128)
def rank_plural(rank: int) -> str:
    """With no article: "jacks", "Buben"."""
    return ranks.plurals()[rank - TWO]


@cached_by_language(1024)
def some(rank: int, count: int = 1) -> str:
    """Cards of one rank, as a label or a subject: "a jack", "three kings", "ein Bube"."""
    return ranks.subjects(count)[rank - TWO] % {"number": number(count)}


@cached_by_language(1024)
def some_as_object(rank: int, count: int = 1) -> str:
    """The same as the direct object of a verb: "einen Buben"."""
    return ranks.objects(count)[rank - TWO] % {"number": number(count)}


@cached_by_language(512)
def card_count(count: int) -> str:
    """As a label, a subject or an object: "3 cards"."""
    return ngettext("%(count)s card", "%(count)s cards", count) % {"count": count}


@cached_by_language(512)
def card_name(card: str) -> str:
    """What a screen reader says for a drawn card."""
    if card == FACE_DOWN:
        return _("face-down card")
    rank = rank_of(card)
    if rank == JOKER:
        return rank_name(rank)
    suits = {
        "C": _("%(rank)s of clubs"),
        "D": _("%(rank)s of diamonds"),
        "H": _("%(rank)s of hearts"),
        "S": _("%(rank)s of spades"),
    }
    return suits[card[1]] % {"rank": rank_name(rank)}


@cached_by_language(16)
def letters() -> Mapping[str, str]:
    """What is drawn in a card's corner, by its letter in notation."""
    return {
        "J": pgettext("letter on a jack", "J"),
        "Q": pgettext("letter on a queen", "Q"),
        "K": pgettext("letter on a king", "K"),
        "A": pgettext("letter on an ace", "A"),
    }


@cached_by_language(64)
def short_place(place: int) -> str:
    """As a label: "1st", "1."."""
    return [
        pgettext("place at the end of a game", "1st"),
        pgettext("place at the end of a game", "2nd"),
        pgettext("place at the end of a game", "3rd"),
        pgettext("place at the end of a game", "4th"),
        pgettext("place at the end of a game", "5th"),
        pgettext("place at the end of a game", "6th"),
    ][place - 1]
