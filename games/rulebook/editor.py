"""A rule set as the editor shows it: one value for each card, and one for each other rule.

A person edits what a card does, never the fields that say so, and so cannot make two of them clash.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any, get_args
from urllib.parse import parse_qsl

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.engine import PRESETS, RANK_LETTERS, BadRules, Effect, Rules
from games.engine.cards import SEVEN, TWO
from games.engine.effects import GoesOn, Power
from games.engine.errors import quote
from games.rulebook import refusals
from games.rulebook.addresses import DEFAULT_PRESET, settings_in
from games.rulebook.words.cards import rank_plural
from games.rulebook.words.options import OPTIONS, differences, option_text

# The form says which rule set it was drawn from, so that only what a person changed in it is laid
# over the preset that they picked. `OWN` stands in place of a preset for that rule set itself.
DRAWN_FROM = "drawn_from"
OWN = "own"
MOST_SETTINGS = 100

CARD_FIELDS = {rank: f"card_{rank}" for rank in RANK_LETTERS}

# The two powers that only one rank can have, and the setting that gives each.
_OWN_POWERS: dict[str, tuple[int, dict[str, Any]]] = {
    "follow": (TWO, {"two_needs_follow": True}),
    "reversal": (SEVEN, {"seven": "reversal"}),
}

EFFECTS = {
    effect.words: effect
    for parts in product(get_args(Power), get_args(GoesOn), (False, True), (False, True))
    if not ((effect := Effect(*parts)).power == "skip" and effect.again)
} | {text: Rules.from_dict(fields).effects[rank] for text, (rank, fields) in _OWN_POWERS.items()}
_TEXTS = {effect: text for text, effect in EFFECTS.items()}


@dataclass(frozen=True)
class PowerChoice:
    text: str  # a key of `EFFECTS`
    title: str | Promise
    explained: str | Promise
    only_rank: int | None = None


POWER_CHOICES = [
    PowerChoice("plain", pgettext_lazy("power", "Nothing"), gettext_lazy("An ordinary card")),
    PowerChoice(
        "reset", pgettext_lazy("power", "Start again"), gettext_lazy("Anything goes on it")
    ),
    PowerChoice("burn", pgettext_lazy("power", "Burn"), gettext_lazy("The pile leaves the game")),
    PowerChoice(
        "invisible", pgettext_lazy("power", "Invisible"), gettext_lazy("Glass: beat the card below")
    ),
    PowerChoice(
        "lower", pgettext_lazy("power", "Go lower"), gettext_lazy("Next is the same or lower")
    ),
    PowerChoice("skip", pgettext_lazy("power", "Skip"), gettext_lazy("Someone misses a turn")),
    PowerChoice(
        "follow",
        pgettext_lazy("power", "Need a follower"),
        gettext_lazy("Play another card at once"),
        TWO,
    ),
    PowerChoice(
        "reversal",
        pgettext_lazy("power", "Turn play low"),
        gettext_lazy("Until the next seven"),
        SEVEN,
    ),
]


def power_of(effect: Effect) -> str:
    """Which of `POWER_CHOICES` an effect belongs to."""
    return _TEXTS[effect] if _TEXTS[effect] in _OWN_POWERS else effect.power


def usual_effects(rank: int) -> list[str]:
    powers = [choice.text for choice in POWER_CHOICES if choice.only_rank in (None, rank)]
    return [*powers, "reverse", "on_anything", "reset again", "burn next", "burn not_on_lower"]


def values(rules: Rules) -> dict[str, str]:
    cards = {name: _TEXTS[rules.effects[rank]] for rank, name in CARD_FIELDS.items()}
    return cards | {field: option_text(rules, field) for field in OPTIONS}


def read(sent: Mapping[str, Any]) -> tuple[Rules, str]:
    """The rule set in an address or a sent form, and why it is refused, if it is.

    Of a refused one comes as much as can be had, so that the form can be put right.
    """
    rules, shown, refusal = Rules(), {}, ""
    try:
        start = sent.get("rules") or DEFAULT_PRESET
        if address := sent.get(DRAWN_FROM):
            query = dict(parse_qsl(address))
            rules = _with_settings(Rules.preset(query.get("rules")), settings_in(query))
            shown = values(rules)
        if start != OWN or not shown:
            rules = Rules.preset(start)
    except BadRules as error:
        refusal = refusals.of_rules(error)
    touched = {name: sent[name] for name in sent if sent[name] != shown.get(name)}
    settings = settings_in(touched)
    try:
        rules = _with_settings(rules, settings)
        return _with_cards(rules, touched, as_preset=bool(shown)), refusal
    except BadRules as error:
        for name in list(settings)[:MOST_SETTINGS]:
            try:
                rules = _with_settings(rules, {name: settings[name]})
            except BadRules:
                refusal = refusal or refusals.of_setting(error, name, settings[name])
        with suppress(BadRules):
            rules = _with_cards(rules, touched, as_preset=False)
        return rules, refusal or refusals.of_rules(error)


def changed(rules: Rules, sent: Mapping[str, Any]) -> Rules:
    """The rule set with these `values`, which are known to be valid."""
    touched = {name: sent[name] for name, text in values(rules).items() if sent[name] != text}
    if not touched:
        return rules
    return _with_cards(_with_settings(rules, settings_in(touched)), touched, as_preset=True)


def _with_settings(rules: Rules, settings: Mapping[str, str]) -> Rules:
    return rules.with_settings(f"{name}={text}" for name, text in settings.items())


def _with_cards(rules: Rules, sent: Mapping[str, Any], as_preset: bool) -> Rules:
    """With `as_preset`, rules that were edited until they play as a preset does become it."""
    for rank, name in CARD_FIELDS.items():
        if sent.get(name):
            rules = _with_card(rules, rank, sent[name])
    alike = (preset for preset in PRESETS.values() if not differences(rules, preset))
    edited = as_preset and any(name in sent for name in (*CARD_FIELDS.values(), *OPTIONS))
    return next(alike, rules) if edited else rules


def _with_card(rules: Rules, rank: int, text: str) -> Rules:
    own_rank, own_fields = _OWN_POWERS.get(text, (rank, {}))
    if text not in EFFECTS or own_rank != rank:
        raise BadRules(f"{rank_plural(rank).capitalize()} cannot have the power {quote(text)}.")
    if rules.effects[rank] == EFFECTS[text]:
        return rules
    letter = RANK_LETTERS[rank]
    fields: dict[str, Any] = {
        field: None for field in ("invisible_rank", "skip_rank") if getattr(rules, field) == rank
    }
    fields["powers"] = {key: words for key, words in rules.powers.items() if key != letter}
    if rank == TWO:
        fields["two_needs_follow"] = False
    if rank == SEVEN:
        fields["seven"] = "next_lower" if text == "lower" else "plain"
    rules = rules.replace(**fields | own_fields)
    if rules.effects[rank] == EFFECTS[text]:
        return rules
    return rules.replace(powers={**rules.powers, letter: text})
