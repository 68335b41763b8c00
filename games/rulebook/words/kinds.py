"""The one thing that a player would say first about a card, and the short ways to say it."""

from collections.abc import Mapping
from functools import lru_cache

from games.engine import RANK_LETTERS, Effect, Rules
from games.words import cached_by_language, ngettext, pgettext

_SIGNS = {"plain": "", "follow": "reset", "clear": "burn", "reversal": "lower"}


def kind_of(effect: Effect) -> str:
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
    return _SIGNS.get(kind_of(effect), kind_of(effect))


@lru_cache(maxsize=64)
def marks(rules: Rules) -> Mapping[str, str]:
    signs = {RANK_LETTERS[rank]: mark(effect) for rank, effect in rules.effects.items()}
    return {letter: sign for letter, sign in signs.items() if sign}


@cached_by_language(512)
def short_label(effect: Effect) -> str:
    return {
        "plain": "",
        "reset": pgettext("under a card: seven letters at most", "Reset"),
        "follow": pgettext("under a card: seven letters at most", "Follow"),
        "burn": pgettext("under a card: seven letters at most", "Burn"),
        "clear": pgettext("under a card: seven letters at most", "Clear"),
        "invisible": pgettext("under a card: seven letters at most", "Glass"),
        "lower": pgettext("under a card: seven letters at most", "Lower"),
        "reversal": pgettext("under a card: seven letters at most", "Low"),
        "skip": pgettext("under a card: seven letters at most", "Skip"),
        "reverse": pgettext("under a card: seven letters at most", "Turn"),
        "again": pgettext("under a card: seven letters at most", "Again"),
        "wild": pgettext("under a card: seven letters at most", "Wild"),
    }[kind_of(effect)]


@cached_by_language(512)
def summary(effect: Effect) -> str:
    """What such cards do, as a list to follow a colon: "burn the pile, change direction"."""
    kind, usual = kind_of(effect), Effect.from_words(effect.power)
    parts = [] if kind == "wild" else [kind]
    if effect.goes_on != usual.goes_on:
        parts.append(effect.goes_on)
    if effect.again and kind not in ("burn", "again"):
        parts.append("again")
    if effect.reverse and kind != "reverse":
        parts.append("reverse")
    said = {
        "plain": pgettext("what cards do", "have no power"),
        "reset": pgettext("what cards do", "start again"),
        "follow": pgettext("what cards do", "need a follower"),
        "burn": pgettext("what cards do", "burn the pile"),
        "clear": pgettext("what cards do", "clear the pile"),
        "invisible": pgettext("what cards do", "are invisible"),
        "lower": pgettext("what cards do", "say go lower"),
        "reversal": pgettext("what cards do", "turn play low, then back"),
        "skip": pgettext("what cards do", "skip a player"),
        "reverse": pgettext("what cards do", "change direction"),
        "again": pgettext("what cards do", "give another turn"),
        "in_order": pgettext("what cards do", "go only in order"),
        "on_anything": pgettext("what cards do", "go on anything"),
        "not_on_lower": pgettext("what cards do", "go on anything, unless play must go lower"),
    }
    return ", ".join(said[part] for part in parts)


def heading(effect: Effect, ranks: int) -> str:
    """A sentence with a place for `cards`, which names that many ranks."""
    return {
        # Translators: in these headings, one rank ("jack") or several ("jacks and queens").
        "plain": ngettext("%(cards)s has no power.", "%(cards)s have no power.", ranks),
        "reset": ngettext("%(cards)s starts again.", "%(cards)s start again.", ranks),
        "follow": ngettext("%(cards)s needs a follower.", "%(cards)s need a follower.", ranks),
        "burn": ngettext("%(cards)s burns the pile.", "%(cards)s burn the pile.", ranks),
        "clear": ngettext("%(cards)s clears the pile.", "%(cards)s clear the pile.", ranks),
        "invisible": ngettext("%(cards)s is invisible.", "%(cards)s are invisible.", ranks),
        "lower": ngettext("%(cards)s says go lower.", "%(cards)s say go lower.", ranks),
        "reversal": ngettext(
            "%(cards)s turns the game upside down.", "%(cards)s turn play low, then back.", ranks
        ),
        "skip": ngettext("%(cards)s skips a player.", "%(cards)s skip a player.", ranks),
        "reverse": ngettext("%(cards)s changes direction.", "%(cards)s change direction.", ranks),
        "again": ngettext("%(cards)s gives another turn.", "%(cards)s give another turn.", ranks),
        "wild": ngettext("%(cards)s is wild.", "%(cards)s are wild.", ranks),
    }[kind_of(effect)]
