"""The house bots as players meet them. The API, records and the arena keep their identifiers."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from bots.rooms.default_names import worded_name
from bots.uploads.house_rows import house_id

LEVELS = (
    pgettext_lazy("a bot’s level", "Easiest"),
    pgettext_lazy("a bot’s level", "Easy"),
    pgettext_lazy("a bot’s level", "Medium"),
    pgettext_lazy("a bot’s level", "Hard"),
    pgettext_lazy("a bot’s level", "Expert"),
    pgettext_lazy("a bot’s level", "Master"),
)


@dataclass(frozen=True)
class Character:
    bot: str
    level: int  # from 1, in the order of the strengths in docs/house-bots.md
    name: str  # the same in every language, so that a table can talk about them
    emoji: str
    colour: str  # from the end of the palette, which a room gives to people last
    english_style: str

    @property
    def style(self) -> str:
        return gettext(self.english_style)

    @property
    def difficulty(self) -> str:
        return str(LEVELS[self.level - 1])

    @property
    def bot_id(self) -> UUID:
        return house_id(self.bot)


CHARACTERS = (
    Character(
        "random",
        1,
        "Rascal",
        "🐸",
        "brown",
        gettext_noop("Plays any card that fits, with no plan."),
    ),
    Character(
        "lowest", 2, "Plodder", "🐢", "lime", gettext_noop("Always plays the weakest cards first.")
    ),
    Character(
        "jaques",
        3,
        "Barkley",
        "🐶",
        "sky",
        gettext_noop("Plays by the book, and saves twos and tens."),
    ),
    Character(
        "counter",
        4,
        "Countess",
        "🦊",
        "teal",
        gettext_noop("Remembers every card that you pick up."),
    ),
    Character(
        "search",
        5,
        "Inky",
        "🐙",
        "grey",
        gettext_noop("Imagines your cards, and thinks far ahead."),
    ),
    Character(
        "oracle",
        6,
        "Sibyl",
        "🦉",
        "pink",
        gettext_noop("Self-taught, and at her best in the classic game."),
    ),
)
_BY_ID = {character.bot_id: character for character in CHARACTERS}


def character_of(bot_id: UUID | None) -> Character | None:
    """By id, since an upload may have a house bot's name."""
    return _BY_ID.get(bot_id) if bot_id else None


def shown_name(name: str, bot_id: UUID | None) -> str:
    """ "Plodder II" for the house's "lowest II". A name that someone chose stays as it is."""
    character = character_of(bot_id)
    return character.name + name.removeprefix(character.bot) if character else worded_name(name)
