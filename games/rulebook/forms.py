"""The rule-set form: a preset, any overrides, and the number of seats."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError

from games.engine import FIELD_VALUES, MAX_SEATS, MIN_SEATS, PRESETS, BadRules, Rules
from games.rulebook.words.options import OPTIONS, PRESET_SUMMARIES, nearest_preset, preset_title
from games.web.editing import EditForm

DEFAULT_PRESET = "classic"
AS_THE_PRESET = "As the preset"


def rules_initial(rules: Rules) -> dict[str, str]:
    """The values that make a `RulesForm` show this rule set."""
    preset, overrides = nearest_preset(rules)
    return {"rules": preset, **overrides}


def rules_query(rules: Rules) -> str:
    """The same as a query string, such as `rules=race&jokers=2`."""
    return urlencode(rules_initial(rules))


class RulesForm(forms.Form):
    """Subclass it to add fields. Once valid, `cleaned_data["rule_set"]` is the `Rules`.

    Every field may be left out. `initial=request.GET.dict()` fills it from a query string, and
    the template rulebook/rule_fields.html draws all of it but `seats`.
    """

    rules = forms.ChoiceField(
        label="Rules",
        choices=[(name, preset_title(name)) for name in PRESETS],
        initial=DEFAULT_PRESET,
        required=False,
        error_messages={"invalid_choice": f"The presets are {', '.join(PRESETS)}."},
    )
    seats = forms.TypedChoiceField(
        label="Players",
        choices=[(seats, seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=MIN_SEATS,
        required=False,
        error_messages={"invalid_choice": f"Palace takes {MIN_SEATS} to {MAX_SEATS} players."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({name: _override_field(name) for name in OPTIONS})

    def clean_seats(self) -> int:
        return int(self.cleaned_data["seats"] or MIN_SEATS)

    def seat_count(self) -> int | None:
        """How many the rules must be playable by, or None to check the rules alone."""
        return self.cleaned_data.get("seats")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if any(name in self.errors for name in ("rules", *OPTIONS)):
            return data
        settings = [f"{name}={data[name]}" for name in OPTIONS if data[name] not in ("", None)]
        try:
            rules = Rules.preset(data["rules"] or DEFAULT_PRESET).with_settings(settings)
            if (seats := self.seat_count()) is not None:
                rules.check_seats(seats)
        except BadRules as refusal:
            raise ValidationError(str(refusal)) from None
        return data | {"rule_set": rules}

    def presets(self) -> list[dict[str, Any]]:
        chosen = self["rules"].value()
        chosen = chosen if chosen in PRESETS else DEFAULT_PRESET
        return [
            {"name": name, "title": preset_title(name), "summary": text, "chosen": name == chosen}
            for name, text in PRESET_SUMMARIES.items()
        ]

    def overrides(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    def has_overrides(self) -> bool:
        return any(field.value() for field in self.overrides())


class HouseRulesForm(EditForm, RulesForm):
    """A group's rules hold whoever turns up, so no number of seats is asked."""

    seats = None  # type: ignore[assignment]


def _override_field(name: str) -> forms.Field:
    option, allowed = OPTIONS[name], FIELD_VALUES[name]
    if option.values:
        choices = [("", AS_THE_PRESET), *option.values.items()]
        return _Override(label=option.label, choices=choices, required=False)
    assert isinstance(allowed, range)
    return forms.IntegerField(
        label=option.label,
        min_value=allowed[0],
        max_value=allowed[-1],
        required=False,
        widget=forms.NumberInput({"placeholder": AS_THE_PRESET}),
    )


class _Override(forms.ChoiceField):
    def valid_value(self, value: object) -> bool:
        """The engine judges values, and says better why it refuses one."""
        return True
