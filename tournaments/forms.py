"""Making tournaments and searching their games."""

from collections.abc import Iterable, Sequence
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from bots.models import Bot, Visitor
from bots.queries import bots_to_offer, usable_bots
from bots.sandbox import BUDGETS, DEFAULT_BUDGET
from games.rulebook.forms import RulesForm
from tournaments import limits
from tournaments.arena.limits import (
    DEFAULT_DEALS,
    MAX_DEALS,
    MAX_ENTRANTS,
    MAX_SEED_LENGTH,
    MAX_TABLES_EACH,
)
from tournaments.plans import TOO_MANY_GAMES, Settings
from tournaments.queries.games import Only, Search


class TournamentForm(RulesForm):
    """What picked and open tournaments share."""

    name = forms.CharField(max_length=limits.NAME_LENGTH)
    bots = forms.ModelMultipleChoiceField(
        Bot.objects.none(),
        widget=forms.CheckboxSelectMultiple(attrs={"class": "bot-picker"}),
        error_messages={
            "required": "Pick the bots that will play.",
            "invalid_choice": "One of those bots has been withheld or retired. Pick again.",
        },
    )
    deals = forms.IntegerField(
        min_value=1,
        max_value=MAX_DEALS,
        initial=DEFAULT_DEALS,
        help_text="Four times the deals halves the margin of error.",
    )
    tables = forms.IntegerField(
        label="Tables for each bot (optional)",
        min_value=1,
        max_value=MAX_TABLES_EACH,
        required=False,
        widget=forms.NumberInput({"placeholder": "Every combination"}),
        help_text="For a large field. The tables are drawn so that rivals meet evenly.",
    )
    budget = forms.ChoiceField(
        choices=[(name, f"{name.title()}: {size:,}") for name, size in BUDGETS.items()],
        initial=DEFAULT_BUDGET,
        help_text="Playouts a game. Blitz suits rules of thumb.",
    )

    def __init__(self, *args: Any, organiser: Visitor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["seats"].label = "Seats at a table"
        picker = self.fields["bots"]
        assert isinstance(picker, forms.ModelMultipleChoiceField)
        picker.queryset = usable_bots(organiser)
        offered = bots_to_offer(organiser, also=self["bots"].value() or ())
        picker.widget.choices = list(_labelled(offered, organiser))

    def settings(self) -> Settings:
        data = self.cleaned_data
        return Settings(
            data["rule_set"], data["seats"], data["deals"], data["budget"], data["tables"]
        )


def _labelled(bots: Iterable[Bot], organiser: Visitor) -> Iterable[tuple[str, str]]:
    for bot in bots:
        whose = "yours" if bot.is_by(organiser) else bot.author_name or "house"
        yield str(bot.pk), f"{bot.name} ({whose})"


class PickedForm(TournamentForm):
    name = forms.CharField(label="Name (optional)", max_length=limits.NAME_LENGTH, required=False)
    seed = forms.CharField(
        label="Seed (optional)",
        max_length=MAX_SEED_LENGTH,
        required=False,
        help_text="Left empty, it is random and secret until the end. One that you give is shown.",
    )

    def tables_offered(self) -> int | None:
        """If the field was refused as too large: how many tables for each bot would do."""
        for error in self.non_field_errors().as_data():
            if error.code == TOO_MANY_GAMES and error.params:
                return cast(int | None, error.params["tables"])
        return None


class OpenForm(TournamentForm):
    bots_per_author = forms.IntegerField(
        label="Bots for each author", min_value=1, max_value=MAX_ENTRANTS, initial=1
    )
    starts_at = forms.DateTimeField(
        label="Start at (optional)",
        required=False,
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}),
        help_text="In UTC. Left empty, you start it by hand.",
    )
    time_zone = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["bots"].required = False
        self.fields["bots"].label = "Bots to include from the outset (optional)"

    def full_clean(self) -> None:
        """The start is typed as the organiser's clock shows it; the browser names the zone."""
        try:
            zone = ZoneInfo(self.data.get("time_zone") or "UTC")
        except (KeyError, ValueError, OSError):
            super().full_clean()
            if self.data.get("starts_at"):
                self.add_error("starts_at", "This site does not know your browser's time zone.")
        else:
            with timezone.override(zone):
                super().full_clean()


class SearchForm(forms.Form):
    entrant = forms.TypedChoiceField(label="Bot", coerce=int, empty_value=None, required=False)
    against = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    only = forms.ChoiceField(
        label="Show", choices=[("", "All games"), *Only.choices], required=False
    )
    block = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    game = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, names: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("entrant", "against"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", "Any"), *enumerate(names)]

    def search(self) -> Search:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return Search(**given)
