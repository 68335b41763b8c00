from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from bots.models import Bot, Visitor
from bots.rooms import limits
from bots.rooms.characters import CHARACTERS
from bots.uploads.queries import bots_to_offer
from games.common.editing import EditForm
from games.engine import MAX_SEATS, MIN_SEATS
from games.rulebook.forms import RulesForm

CHAIRS = [f"opponent_{seat}" for seat in range(1, MAX_SEATS)]
CHAIRS_FOR = {str(seats): seats - 1 for seats in range(2, MAX_SEATS + 1)}  # by `seats` in a link
DEFAULT_OPPONENT = "jaques"
NOT_ON_OFFER = gettext_lazy("That bot is no longer available.")


def reference(bot: Bot) -> str:
    """How a form or a link names a bot."""
    return bot.name if bot.is_house else str(bot.pk)


@dataclass(frozen=True)
class Menu:
    """What rooms/opponents.html offers: the characters, and then the uploaded bots."""

    name: str
    chosen: str
    uploads: Sequence[tuple[str, str]]
    characters = CHARACTERS

    @property
    def upload_chosen(self) -> bool:
        return self.chosen in dict(self.uploads)


class StartForm(RulesForm):
    """A rule set and one to five opponents. `wanted` names the bots to seat at first."""

    seats = None  # type: ignore[assignment]

    def __init__(self, visitor: Visitor, wanted: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        wanted = wanted[: len(CHAIRS)]
        bots = list(bots_to_offer(visitor, [*wanted, *map(self.data.get, CHAIRS)]))
        self._bots = {key: bot for bot in bots for key in (str(bot.pk), reference(bot))}
        self.unavailable = any(key not in self._bots for key in wanted)
        seated = [reference(self._bots[key]) for key in wanted if key in self._bots]
        chairs = CHAIRS_FOR.get(self.initial.get("seats", ""), 1)
        seated += [DEFAULT_OPPONENT] * (chairs - len(seated))
        self.initial = {**self.initial, **dict(zip(CHAIRS, seated, strict=False))}
        self._uploads, choices = _uploads(bots), _grouped(bots)
        for seat, chair in enumerate(CHAIRS, 1):
            self.fields[chair] = forms.ChoiceField(
                label=_("Opponent %(number)s") % {"number": seat},
                choices=choices if seat == 1 else [("", _("Nobody")), *choices],
                required=False,
                error_messages={"invalid_choice": NOT_ON_OFFER},
            )

    def chairs(self) -> list[forms.BoundField]:
        return [self[chair] for chair in CHAIRS]

    def menu(self) -> Menu:
        """For the first chair."""
        return Menu(CHAIRS[0], self[CHAIRS[0]].value() or DEFAULT_OPPONENT, self._uploads)

    def lost_a_bot(self) -> bool:
        return any(chair in self.errors for chair in CHAIRS)

    def opponents(self) -> list[Bot]:
        """Those in the chairs, or the default one if all are empty."""
        keys = [chair.value() for chair in self.chairs()]
        return [self._bots[key] for key in keys if key in self._bots] or [
            self._bots[DEFAULT_OPPONENT]
        ]

    def seat_count(self) -> int:
        return len(self.opponents()) + 1


class RoomForm(StartForm):
    """The same page, sent to open a room. Who will sit there is not known yet."""

    def seat_count(self) -> int:
        return MIN_SEATS


class BotForm(forms.Form):
    """One more bot for a room."""

    def __init__(self, visitor: Visitor, data: Any = None) -> None:
        super().__init__(data)
        bots = list(bots_to_offer(visitor, [self.data.get("bot")]))
        self.menu = Menu("bot", DEFAULT_OPPONENT, _uploads(bots))
        self.fields["bot"] = forms.TypedChoiceField(
            choices=_grouped(bots),
            coerce={reference(bot): bot for bot in bots}.get,
            error_messages={"invalid_choice": NOT_ON_OFFER},
        )


def _clocks() -> list[tuple[int, str]]:
    timed = [
        (each, ngettext("%(count)s second", "%(count)s seconds", each) % {"count": each})
        for each in limits.CLOCKS
    ]
    return [(0, pgettext("turn clock", "None")), *timed]


class SettingsForm(EditForm, RulesForm):
    """Who will sit is not known yet, so no number of seats is asked."""

    seats = None  # type: ignore[assignment]
    hints = forms.BooleanField(label=gettext_lazy("Allow hints"), required=False)
    clock = forms.TypedChoiceField(
        label=gettext_lazy("Turn clock"),
        help_text=gettext_lazy(
            "If a player runs out of time, a bot plays for them until they are back."
        ),
        choices=_clocks,
        coerce=int,
    )


def _uploads(bots: Sequence[Bot]) -> list[tuple[str, str]]:
    return [(reference(bot), _label(bot)) for bot in bots if not bot.is_house]


def _label(upload: Bot) -> str:
    names = {"bot": upload.name, "author": upload.author_name, "other": upload.plays_like}
    if upload.plays_like:
        return _("%(bot)s, by %(author)s (plays like %(other)s)") % names
    return _("%(bot)s, by %(author)s") % names


def _grouped(bots: Sequence[Bot]) -> list[tuple[str, Any]]:
    house = [(each.bot, f"{each.emoji} {each.name} ({each.difficulty})") for each in CHARACTERS]
    groups = [(_("House bots"), house), (_("Bots that people have written"), _uploads(bots))]
    return [(title, choices) for title, choices in groups if choices]
