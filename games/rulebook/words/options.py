"""Presets and options, as a form and a page name them."""

from dataclasses import dataclass

from games.engine import FIELD_VALUES, MAX_SEATS, PRESETS, Rules
from games.rulebook.words.cards import rank_plural

PRESET_SUMMARIES = {
    "classic": "The last one holding cards loses.",
    "race": "The first one out wins.",
    "jokers": "Jokers clear the pile.",
    "no-reset": "A two needs a card after it.",
    "seven-reversal": "Sevens turn play low, then back.",
    "large-group": "Two decks, and rows of four.",
    "backpacker": "Low on 7s, invisible 3s, 8s skip.",
}


@dataclass(frozen=True)
class Option:
    """`values` names each value by the text that `Rules.with_settings` reads."""

    label: str
    values: dict[str, str]


_YES_NO = {"false": "No", "true": "Yes"}
# Ranks that always have a power of their own are not offered.
_RANKS = {"null": "None"} | {
    str(rank): rank_plural(rank).capitalize() for rank in range(3, 15) if rank != 10
}

OPTIONS = {
    "ending": Option(
        "The end", {"last_holding": "Last one holding loses", "first_out": "First one out wins"}
    ),
    "seven": Option(
        "Sevens",
        {
            "plain": "No power",
            "reversal": "Play turns low until the next seven",
            "next_lower": "The next card is seven or lower",
        },
    ),
    "invisible_rank": Option("Invisible cards", _RANKS),
    "skip_rank": Option("Cards that skip a player", _RANKS),
    "jokers": Option("Jokers in each deck", {"0": "None", "1": "One", "2": "Two"}),
    "two_needs_follow": Option("A two needs a card after it", _YES_NO),
    "voluntary_pickup": Option("You may pick up when you could play", _YES_NO),
    "face_up_singly": Option("Face-up cards go one at a time", _YES_NO),
    "pickup_takes_face_up": Option("Picking up takes a face-up card too", _YES_NO),
    "setup": Option(
        "Face-up cards", {"swap": "Dealt face up, then swapped", "choose": "Chosen from the hand"}
    ),
    "starter": Option(
        "Who starts",
        {
            "lowest_black": "Lowest black card",
            "lowest_face_up": "Lowest face-up cards",
            "random": "Drawn by lot",
        },
    ),
    "table_cards": Option("Cards in each table row", {"3": "Three", "4": "Four"}),
    "decks": Option("Decks", {"null": "By the number of players", "1": "One", "2": "Two"}),
    "two_decks_from": Option(
        "A second deck from",
        {str(n): f"{n} players" for n in FIELD_VALUES["two_decks_from"]}
        | {str(MAX_SEATS + 1): "Never"},
    ),
    "move_limit": Option("Stop after this many moves", {}),
}


def preset_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def nearest_preset(rules: Rules) -> tuple[str, dict[str, str]]:
    """The preset that needs the fewest overrides to become `rules`, and those overrides."""
    name = min(PRESETS, key=lambda name: len(rules.settings_from(PRESETS[name])))
    return name, dict(setting.split("=") for setting in rules.settings_from(PRESETS[name]))


def rules_title(rules: Rules) -> str:
    """A short name, such as "Classic with 2 changes"."""
    name, overrides = nearest_preset(rules)
    if not overrides:
        return preset_title(name)
    return f"{preset_title(name)} with {len(overrides)} change{'s' if len(overrides) > 1 else ''}"


def changes(rules: Rules) -> list[str]:
    """How a rule set differs from the preset that `rules_title` names."""
    return [
        f"{OPTIONS[field].label}: {OPTIONS[field].values.get(text, text).lower()}"
        for field, text in nearest_preset(rules)[1].items()
    ]
