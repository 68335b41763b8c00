"""A rule set: one immutable value that holds every option of the game."""

import dataclasses
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Final, Literal

from games.engine.cards import HAND_SIZE, JOKER, LETTER_RANKS, RANKS, SEVEN, TEN, TWO
from games.engine.errors import BadRules, quote

MIN_SEATS: Final = 2
MAX_SEATS: Final = 6

_FLAG: Final = (False, True)

# Every value that each field may take.
FIELD_VALUES: Final[Mapping[str, tuple[object, ...] | range]] = MappingProxyType(
    {
        "decks": (None, 1, 2),
        "two_decks_from": range(MIN_SEATS, MAX_SEATS + 2),  # one past the most seats means never
        "table_cards": (3, 4),
        "jokers": (0, 1, 2),
        "setup": ("swap", "choose"),
        "starter": ("lowest_black", "lowest_face_up", "random"),
        "ending": ("last_holding", "first_out"),
        "face_up_singly": _FLAG,
        "pickup_takes_face_up": _FLAG,
        "two_needs_follow": _FLAG,
        "seven": ("plain", "reversal", "next_lower"),
        "invisible_rank": (None, *RANKS),
        "skip_rank": (None, *RANKS),
        "voluntary_pickup": _FLAG,
        "move_limit": range(1, 10_001),
    }
)
_WORDS: Final = {"true": True, "false": False, "null": None, "none": None}


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """`Rules()` is `classic`. A value that exists is valid, whatever it was made from."""

    decks: int | None = None
    two_decks_from: int = 5
    table_cards: int = 3
    jokers: int = 0
    setup: Literal["swap", "choose"] = "swap"
    starter: Literal["lowest_black", "lowest_face_up", "random"] = "lowest_black"
    ending: Literal["last_holding", "first_out"] = "last_holding"
    face_up_singly: bool = False
    pickup_takes_face_up: bool = False
    two_needs_follow: bool = False
    seven: Literal["plain", "reversal", "next_lower"] = "plain"
    invisible_rank: int | None = None
    skip_rank: int | None = None
    voluntary_pickup: bool = False
    move_limit: int = 1000

    def __post_init__(self) -> None:
        for field in FIELD_VALUES:
            _check_value(field, getattr(self, field))
        powers = {TWO: "resets the pile", TEN: "burns the pile", JOKER: "clears the pile"}
        if self.seven != "plain":
            powers[SEVEN] = f"has the power seven={self.seven}"
        for field in ("invisible_rank", "skip_rank"):
            rank = getattr(self, field)
            if rank in powers:
                raise BadRules(
                    f"{field}={rank} would give one rank two powers: {rank} already {powers[rank]}."
                )
            if rank is not None:
                powers[rank] = f"is the {field}"

    @staticmethod
    def preset(name: object) -> "Rules":
        if not isinstance(name, str) or name not in PRESETS:
            raise BadRules(f"Unknown rules {quote(name)}. The presets are {', '.join(PRESETS)}.")
        return PRESETS[name]

    @staticmethod
    def from_dict(data: object) -> "Rules":
        """Reads untrusted JSON. A field left out has its `classic` value."""
        if not isinstance(data, Mapping):
            raise BadRules(f"Rules must be an object of fields and values, not {quote(data)}.")
        for field in data:
            _check_field(field)
        return Rules(**data)

    def to_dict(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in FIELD_VALUES}

    def replace(self, /, **changes: object) -> "Rules":
        return Rules.from_dict(self.to_dict() | changes)

    def with_settings(self, settings: Iterable[str]) -> "Rules":
        """Applies texts such as `jokers=2`, `skip_rank=J` or `decks=null`, all at once."""
        return self.replace(**dict(map(_parse_setting, settings)))

    def settings_from(self, base: "Rules") -> list[str]:
        """The texts that `base.with_settings` turns into this rule set."""
        return [
            f"{field}={_spell(value)}"
            for field, value in self.to_dict().items()
            if value != getattr(base, field)
        ]

    @property
    def preset_name(self) -> str | None:
        return next((name for name, preset in PRESETS.items() if preset == self), None)

    def decks_for(self, seats: int) -> int:
        return self.decks or (2 if seats >= self.two_decks_from else 1)

    def check_seats(self, seats: object) -> None:
        """Raises `BadRules` unless that many can play under these rules."""
        if type(seats) is not int or not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadRules(f"Palace takes {MIN_SEATS} to {MAX_SEATS} players, not {quote(seats)}.")
        needed = seats * (2 * self.table_cards + HAND_SIZE) + 1
        available = self.decks_for(seats) * (52 + self.jokers)
        if needed > available:
            raise BadRules(
                f"Too few cards: {seats} players need {needed} for the deal and the start card, "
                f"and one deck has {available}. Use two decks."
            )


def _check_field(field: object) -> None:
    if field not in FIELD_VALUES:
        raise BadRules(f"Unknown rule {quote(field)}. The rules are {', '.join(FIELD_VALUES)}.")


def _check_value(field: str, value: object) -> None:
    allowed = FIELD_VALUES[field]
    # Types are compared too, since Python holds that True == 1 == 1.0.
    if isinstance(allowed, range):
        valid = type(value) is int and value in allowed
    else:
        valid = any(type(value) is type(option) and value == option for option in allowed)
    if not valid:
        raise BadRules(f"{field} must be {_describe(field)}, not {quote(value)}.")


def _describe(field: str) -> str:
    allowed = FIELD_VALUES[field]
    if isinstance(allowed, range):
        return f"a whole number from {allowed[0]} to {allowed[-1]:,}"
    if field.endswith("_rank"):
        return "a rank from 3 to 14 (the ace), or null"
    *others, last = map(_spell, allowed)
    return f"{', '.join(others)} or {last}"


def _spell(value: object) -> str:
    return "null" if value is None else str(value).lower()


def _parse_setting(setting: str) -> tuple[str, object]:
    field, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        raise BadRules(f"Write a rule as FIELD=VALUE, like jokers=2, not {quote(setting)}.")
    if text.isascii() and text.isdigit() and len(text) < 20:
        return field, int(text)
    if field.endswith("_rank") and text.upper() in LETTER_RANKS:
        return field, LETTER_RANKS[text.upper()]
    return field, _WORDS.get(text.lower(), text)


PRESETS: Final[Mapping[str, Rules]] = MappingProxyType(
    {
        "classic": Rules(),
        "race": Rules(
            two_decks_from=3,
            setup="choose",
            starter="lowest_face_up",
            ending="first_out",
            face_up_singly=True,
            pickup_takes_face_up=True,
        ),
        "jokers": Rules(jokers=2),
        "no-reset": Rules(two_needs_follow=True),
        "seven-reversal": Rules(seven="reversal"),
        "large-group": Rules(decks=2, table_cards=4),
        "backpacker": Rules(seven="next_lower", invisible_rank=3, skip_rank=8),
    }
)
