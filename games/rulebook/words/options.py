"""Presets and options, as a form and a page name them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.utils.functional import Promise, lazy
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext, pgettext_lazy

from games.engine import FIELD_VALUES, MAX_SEATS, PRESETS, Rules
from games.rulebook.words.cards import number, rank_plural
from games.rulebook.words.kinds import summary
from games.words import cached_by_language

PRESET_SUMMARIES = {
    "classic": gettext_noop("The last one holding cards loses."),
    "race": gettext_noop("The first one out wins."),
    "jokers": gettext_noop("Jokers clear the pile."),
    "no-reset": gettext_noop("A two needs a card after it."),
    "seven-reversal": gettext_noop("Sevens turn play low, then back."),
    "large-group": gettext_noop("Two decks, and rows of four."),
    "backpacker": gettext_noop("Low on 7s, invisible 3s, 8s skip."),
    "glass-eights": gettext_noop("See-through 8s, and no 10 on a 7."),
    "swedish": gettext_noop("Stuck? Take a chance on the stock."),
}


@dataclass(frozen=True)
class Option:
    """`values` names each value, as it reads after a colon, by its text in `with_settings`."""

    label: str | Promise
    values: Mapping[str, str | Promise]


def _players(count: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", count) % {"count": count}


def _counts(field: str, worded: Callable[..., str] = number) -> dict[str, str]:
    return {str(count): lazy(worded, str)(count) for count in FIELD_VALUES[field]}


_YES_NO = {
    "false": pgettext_lazy("value of a rule", "no"),
    "true": pgettext_lazy("value of a rule", "yes"),
}

# The rules that are not about one rank.
OPTIONS = {
    "ending": Option(
        pgettext_lazy("name of a rule", "The end"),
        {
            "last_holding": pgettext_lazy("value of a rule", "last one holding loses"),
            "first_out": pgettext_lazy("value of a rule", "first one out wins"),
        },
    ),
    "jokers": Option(
        pgettext_lazy("name of a rule", "Jokers in each deck"),
        {
            "0": pgettext_lazy("jokers", "none"),
            "1": pgettext_lazy("jokers", "one"),
            "2": pgettext_lazy("jokers", "two"),
        },
    ),
    "four_of_a_kind": Option(
        pgettext_lazy("name of a rule", "Four of a kind"),
        {
            "adjacent": pgettext_lazy("value of a rule", "burns the pile"),
            "through_invisible": pgettext_lazy(
                "value of a rule", "burns, even past invisible cards"
            ),
            "off": pgettext_lazy("value of a rule", "does nothing"),
        },
    ),
    "chance": Option(
        pgettext_lazy("name of a rule", "Taking a chance on the stock’s top card"),
        {
            "off": pgettext_lazy("value of a rule", "never"),
            "when_blocked": pgettext_lazy("value of a rule", "allowed if you cannot play"),
            "forced": pgettext_lazy("value of a rule", "required if you cannot play"),
            "any_turn": pgettext_lazy("value of a rule", "allowed on any turn"),
        },
    ),
    "voluntary_pickup": Option(
        pgettext_lazy("name of a rule", "You may pick up when you could play"), _YES_NO
    ),
    "face_up_singly": Option(
        pgettext_lazy("name of a rule", "Face-up cards go one at a time"), _YES_NO
    ),
    "pickup_takes_face_up": Option(
        pgettext_lazy("name of a rule", "Picking up takes a face-up card too"), _YES_NO
    ),
    "setup": Option(
        pgettext_lazy("name of a rule", "Face-up cards"),
        {
            "swap": pgettext_lazy("value of a rule", "dealt face up, then swapped"),
            "choose": pgettext_lazy("value of a rule", "chosen from the hand"),
        },
    ),
    "starter": Option(
        pgettext_lazy("name of a rule", "Who starts"),
        {
            "lowest_black": pgettext_lazy("value of a rule", "lowest black card"),
            "lowest_face_up": pgettext_lazy("value of a rule", "lowest face-up cards"),
            "lowest_hand": pgettext_lazy("value of a rule", "lowest card in hand"),
            "random": pgettext_lazy("value of a rule", "drawn by lot"),
        },
    ),
    "start_card": Option(
        pgettext_lazy("name of a rule", "A card is turned up to start the pile"), _YES_NO
    ),
    "hand_size": Option(pgettext_lazy("name of a rule", "Cards in a hand"), _counts("hand_size")),
    "table_cards": Option(
        pgettext_lazy("name of a rule", "Cards in each table row"), _counts("table_cards")
    ),
    "decks": Option(
        pgettext_lazy("name of a rule", "Decks"),
        {
            "null": pgettext_lazy("value of a rule", "by the number of players"),
            "1": pgettext_lazy("decks", "one"),
            "2": pgettext_lazy("decks", "two"),
        },
    ),
    "two_decks_from": Option(
        pgettext_lazy("name of a rule", "A second deck from"),
        _counts("two_decks_from", _players)
        | {str(MAX_SEATS + 1): pgettext_lazy("value of a rule", "never")},
    ),
    "move_limit": Option(pgettext_lazy("name of a rule", "Stop after this many moves"), {}),
}


def preset_title(name: str) -> str:
    """Of any name that `rule_sets.on_offer` gives."""
    return {
        "house-rules": _("House rules"),
        "classic": pgettext("name of a rule set", "Classic"),
        "race": pgettext("name of a rule set", "Race"),
        "jokers": pgettext("name of a rule set", "Jokers"),
        "no-reset": pgettext("name of a rule set", "No reset"),
        "seven-reversal": pgettext("name of a rule set", "Seven reversal"),
        "large-group": pgettext("name of a rule set", "Large group"),
        "backpacker": pgettext("name of a rule set", "Backpacker"),
        "glass-eights": pgettext("name of a rule set", "Glass eights"),
        "swedish": pgettext("name of a rule set", "Swedish"),
    }[name]


def option_text(rules: Rules, field: str) -> str:
    """A field's value, as `Rules.with_settings` reads it."""
    value = getattr(rules, field)
    return "null" if value is None else str(value).lower()


def differences(rules: Rules, preset: Rules) -> list[int | str]:
    """The ranks and options that differ in play, whichever fields give cards their powers."""
    ranks = [rank for rank, effect in rules.effects.items() if effect != preset.effects[rank]]
    return [*ranks, *(each for each in OPTIONS if getattr(rules, each) != getattr(preset, each))]


@lru_cache(maxsize=256)
def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda name: len(differences(rules, PRESETS[name])))


def changes(rules: Rules) -> list[str]:
    """How a rule set differs from the preset that `rules_title` names."""
    return [_change(rules, each) for each in differences(rules, PRESETS[nearest_preset(rules)])]


def _change(rules: Rules, what: int | str) -> str:
    if isinstance(what, int):
        told = pgettext("a rank in the plural, and what it does", "%(cards)s: %(powers)s")
        return capfirst(told % {"cards": rank_plural(what), "powers": summary(rules.effects[what])})
    option, text = OPTIONS[what], option_text(rules, what)
    return _("%(rule)s: %(value)s") % {"rule": option.label, "value": option.values.get(text, text)}


@cached_by_language(256)
def rules_title(rules: Rules) -> str:
    """A short name, such as "Classic with 2 changes". It takes no article, and never inflects."""
    title, count = preset_title(nearest_preset(rules)), len(changes(rules))
    if not count:
        return title
    told = ngettext("%(rules)s with %(count)s change", "%(rules)s with %(count)s changes", count)
    return told % {"rules": title, "count": count}
