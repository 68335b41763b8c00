"""The colours that players wear. No Django. css/faces.css has the same values."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.words import pgettext


class Shades(NamedTuple):
    deep: str  # for lines and words on a light ground; white can be read on it
    bright: str  # the same on a dark ground, and the fill of a face; INK can be read on it


INK = "#14201a"

# In the order that they are given out, which puts the least alike first.
PALETTE = {
    "red": Shades("#c42b2b", "#ff8a80"),
    "blue": Shades("#2456c9", "#86adff"),
    "yellow": Shades("#8a6a00", "#fbd84e"),
    "green": Shades("#17773a", "#6fd283"),
    "purple": Shades("#7c3bbf", "#c9a0ff"),
    "orange": Shades("#b5500a", "#ffa040"),
    "teal": Shades("#04756f", "#4fd8cb"),
    "pink": Shades("#bd2680", "#ffaadd"),
    "lime": Shades("#5c7400", "#c8ea66"),
    "sky": Shades("#0a6f9e", "#a8e3ff"),
    "brown": Shades("#70472a", "#c9a184"),
    "grey": Shades("#58616b", "#c6cacf"),
}


def colour_name(colour: str) -> str:
    """What the reader calls a colour of the palette."""
    return {
        "red": pgettext("colour", "red"),
        "blue": pgettext("colour", "blue"),
        "yellow": pgettext("colour", "yellow"),
        "green": pgettext("colour", "green"),
        "purple": pgettext("colour", "purple"),
        "orange": pgettext("colour", "orange"),
        "teal": pgettext("colour", "teal"),
        "pink": pgettext("colour", "pink"),
        "lime": pgettext("colour", "lime"),
        "sky": pgettext("colour", "sky"),
        "brown": pgettext("colour", "brown"),
        "grey": pgettext("colour", "grey"),
    }[colour]


def free_colours(taken: Iterable[str]) -> Iterator[str]:
    """Colours for one newcomer after another: each time, the one that fewest people wear."""
    worn = Counter(taken)
    while True:
        colour = min(PALETTE, key=worn.__getitem__)
        worn[colour] += 1
        yield colour
