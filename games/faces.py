"""What a player's face shows: their emoji, or else their initial. No Django."""

import regex

from games.words import gettext as _

MAX_EMOJI = 16  # code points. The longest that Unicode lists has 10

# After Unicode's UTS #51: a country's flag, a keycap, a region's flag, or pictures that are joined.
_PICTURE = (
    r"(?![#*0-9\p{Regional_Indicator}\p{Emoji_Modifier}])[\p{Emoji}\p{Extended_Pictographic}]"
    r"\ufe0f?\p{Emoji_Modifier}?"
)
_EMOJI = regex.compile(
    r"\p{Regional_Indicator}{2}"
    r"|[#*0-9]\ufe0f?\u20e3"
    r"|\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f"
    rf"|{_PICTURE}(?:\u200d{_PICTURE})*"
)
# static/scoring/faces.js has a copy of these two.
_LETTER = regex.compile(r"[\p{L}\p{N}]\p{M}*")
_SYMBOL = regex.compile(r"\p{Regional_Indicator}{2}|\S")


def clean_emoji(text: str) -> str:
    """One emoji, or "" for none. Raises ValueError, whose message says what is wrong."""
    emoji = text.strip()
    if not emoji or (len(emoji) <= MAX_EMOJI and _EMOJI.fullmatch(emoji)):
        return emoji
    if len(_EMOJI.findall(emoji)) > 1:
        raise ValueError(_("Choose just one emoji."))
    raise ValueError(_("That is not an emoji. Choose one, such as 🦊, with no letters or digits."))


def initial(name: str) -> str:
    found = _LETTER.search(name) or _SYMBOL.search(name)
    return found[0].upper() if found else ""
