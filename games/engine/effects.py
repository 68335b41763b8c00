"""What a rank does, and the words that say it in a rule set's `powers`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Literal, NoReturn, get_args

from games.engine.cards import LETTER_RANKS
from games.engine.errors import BadRules, quote

Power = Literal["plain", "reset", "burn", "invisible", "lower", "skip"]
GoesOn = Literal["in_order", "on_anything", "not_on_lower"]

# An entry takes at most one word from each row.
WORD_ROWS: Final[tuple[tuple[str, ...], ...]] = (
    get_args(Power),
    get_args(GoesOn),
    ("again", "next"),
    ("reverse",),
)
WORDS: Final = tuple(word for row in WORD_ROWS for word in row)
MAX_ENTRY_LENGTH: Final = 100


@dataclass(frozen=True, slots=True)
class Effect:
    """All that one rank does. No entry can ask for the last two fields."""

    power: Power = "plain"
    goes_on: GoesOn = "in_order"
    again: bool = False
    reverse: bool = False
    needs_follow: bool = False  # a 2 under `two_needs_follow`
    switches_low: bool = False  # a 7 under `seven=reversal`

    @staticmethod
    def from_words(text: str) -> "Effect":
        """Reads a valid entry, such as `burn not_on_lower`."""
        words = text.split()
        said: list[Any] = [next((word for word in row if word in words), "") for row in WORD_ROWS]
        power, goes_on, then, direction = said
        wild = power in ("reset", "burn", "invisible")
        return Effect(
            power or "plain",
            goes_on or ("on_anything" if wild else "in_order"),
            again=then == "again" if then else power == "burn",
            reverse=bool(direction),
        )

    @property
    def words(self) -> str:
        """The shortest entry for this effect."""
        usual = Effect.from_words(self.power)
        words = [
            "" if self.power == "plain" else self.power,
            "" if self.goes_on == usual.goes_on else self.goes_on,
            "" if self.again == usual.again else "again" if self.again else "next",
            "reverse" if self.reverse else "",
        ]
        return " ".join(filter(None, words)) or "plain"

    @property
    def tier(self) -> int:
        """0 for a card that must go in order; else 2 if it burns, and 1 if not."""
        if self.goes_on == "in_order":
            return 0
        return 2 if self.power == "burn" else 1


class Entries(dict[str, str]):
    """A rule set's `powers`: checked, in a fixed order, hashable, and never changed."""

    def __init__(self, entries: object = ()) -> None:
        given = dict(entries)  # type: ignore[call-overload]
        for letter in given:
            if letter not in LETTER_RANKS:
                raise BadRules(
                    f"powers names ranks by one of {''.join(LETTER_RANKS)}, not {quote(letter)}."
                )
        super().__init__(
            (letter, _checked(letter, given[letter])) for letter in LETTER_RANKS if letter in given
        )

    @staticmethod
    def read(data: object) -> "Entries":
        if not isinstance(data, Mapping):
            raise BadRules(f'powers must be an object like {{"8": "skip"}}, not {quote(data)}.')
        return Entries(data)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Entries, (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A rule set never changes: use rules.replace(powers=...).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def _checked(letter: str, text: object) -> str:
    """The entry with its words in the order of their rows."""
    if not isinstance(text, str) or not text.split() or len(text) > MAX_ENTRY_LENGTH:
        raise BadRules(
            f"powers.{letter} must be one to four words, like 'burn next', not {quote(text)}."
        )
    words = text.split()
    for word in words:
        if word not in WORDS:
            raise BadRules(
                f"powers.{letter} has the unknown word {quote(word)}. "
                f"The words are {', '.join(WORDS)}."
            )
    for row in WORD_ROWS:
        if len(rivals := [word for word in words if word in row]) > 1:
            raise BadRules(
                f"powers.{letter} says both {rivals[0]} and {rivals[1]}, "
                f"and may have only one of: {', '.join(row)}."
            )
    if "skip" in words and "again" in words:
        raise BadRules(f"powers.{letter} cannot both skip a player and go again.")
    return " ".join(sorted(words, key=WORDS.index))
