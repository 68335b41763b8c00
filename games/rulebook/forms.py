"""The rule-set form: a preset to start from, what each card does, and the other rules."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.common.editing import EditForm
from games.engine import FIELD_VALUES, MAX_SEATS, MIN_SEATS, PRESETS
from games.rulebook import editor, refusals
from games.rulebook.addresses import rules_query
from games.rulebook.house_rules import clean_notes
from games.rulebook.words.cards import rank_plural
from games.rulebook.words.kinds import mark, short_label, summary
from games.rulebook.words.options import OPTIONS, PRESET_SUMMARIES, preset_title, rules_title


def _seats_allowed() -> str:
    return _("Palace takes %(least)s to %(most)s players.") % {
        "least": MIN_SEATS,
        "most": MAX_SEATS,
    }


class RulesForm(forms.Form):
    """Subclass it to add fields. Once valid, `cleaned_data["rule_set"]` is the `Rules`.

    Its data and `initial` may be a rule set's address, as `request.GET.dict()` or `rules_initial`
    gives it. The template rulebook/rule_fields.html draws all of it but `seats`.
    """

    seats = forms.TypedChoiceField(
        label=gettext_lazy("Players"),
        choices=[(seats, seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=MIN_SEATS,
        required=False,
        error_messages={"invalid_choice": lazy(_seats_allowed, str)()},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # From here on every field holds its real value, however little was said.
        self.rule_set, self.refusal = editor.read(self.initial)
        self.initial = {**self.initial, **editor.values(self.rule_set)}
        if self.is_bound:
            self.rule_set, self.refusal = editor.read(self.data)
            self.data = _with(self.data, editor.values(self.rule_set))
        self.fields.update({name: _option_field(name) for name in OPTIONS})
        for rank, name in editor.CARD_FIELDS.items():
            self.fields[name] = _CardField(rank, editor.values(self.rule_set)[name])

    def clean_seats(self) -> int:
        return int(self.cleaned_data["seats"] or MIN_SEATS)

    def seat_count(self) -> int | None:
        """How many the rules must be playable by, or None to check the rules alone."""
        return self.cleaned_data.get("seats")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.refusal:
            raise ValidationError(self.refusal)
        # An `EditForm` may have merged in someone else's changes.
        rules = self.rule_set = editor.changed(self.rule_set, self.data)
        if (seats := self.seat_count()) is not None:
            refusals.check_seats(rules, seats)
        return data | {"rule_set": rules}

    def drawn_from(self) -> str:
        return rules_query(self.rule_set)

    def starting_points(self) -> list[dict[str, Any]]:
        """The presets, after the rule set as it stands if it is none of them."""
        chosen = self.rule_set.preset_name or editor.OWN
        points = {name: (preset_title(name), _(text)) for name, text in PRESET_SUMMARIES.items()}
        if chosen == editor.OWN:
            points = {
                chosen: (pgettext("rules", "Your own"), f"{rules_title(self.rule_set)}."),
                **points,
            }
        return [
            {"name": name, "title": title, "summary": text, "chosen": name == chosen}
            for name, (title, text) in points.items()
        ]

    def cards(self) -> list[tuple[int, forms.BoundField]]:
        return [(rank, self[name]) for rank, name in editor.CARD_FIELDS.items()]

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    def has_rule_errors(self) -> bool:
        return any(name in self.errors for name in (*OPTIONS, *editor.CARD_FIELDS.values()))

    def powers(self) -> list[editor.PowerChoice]:
        return editor.POWER_CHOICES

    def script_data(self) -> dict[str, Any]:
        """All that editor.js knows of the rules."""
        return {
            "starts": {
                name: {editor.DRAWN_FROM: rules_query(rules), **editor.values(rules)}
                for name, rules in {editor.OWN: self.rule_set, **PRESETS}.items()
            },
            "effects": {
                text: {
                    "power": editor.power_of(effect),
                    "goes_on": effect.goes_on,
                    "again": effect.again,
                    "reverse": effect.reverse,
                    "mark": mark(effect),
                    "label": short_label(effect),
                    "does": summary(effect),
                    "summary": capfirst(summary(effect)),
                }
                for text, effect in editor.EFFECTS.items()
            },
        }


class HouseRulesForm(EditForm, RulesForm):
    """A group's rules hold whoever turns up, so no number of seats is asked."""

    seats = None  # type: ignore[assignment]
    notes = forms.CharField(
        label=gettext_lazy("Notes of your own"),
        help_text=gettext_lazy(
            "Write one note on each line, such as a forfeit. Notes are printed on your "
            "rules sheet. Games on this site do not follow them."
        ),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def clean_notes(self) -> str:
        return clean_notes(self.cleaned_data["notes"])


def _with(data: Mapping[str, Any], values: Mapping[str, str]) -> Any:
    copy = data.copy()  # type: ignore[attr-defined]
    for name, value in values.items():
        copy[name] = value
    return copy


def _option_field(name: str) -> forms.Field:
    option, allowed = OPTIONS[name], FIELD_VALUES[name]
    if option.values:
        choices = {text: capfirst(str(words)) for text, words in option.values.items()}
        return forms.ChoiceField(label=str(option.label), choices=choices, required=False)
    assert isinstance(allowed, range)
    return forms.IntegerField(
        label=str(option.label), min_value=allowed[0], max_value=allowed[-1], required=False
    )


class _CardField(forms.ChoiceField):
    """Lists the usual powers, for a browser without scripts. The editor can pick any."""

    def __init__(self, rank: int, current: str) -> None:
        # Translators: "twos" or "queens", with no article.
        self.question = capfirst(_("What do %(cards)s do?") % {"cards": rank_plural(rank)})
        offered = dict.fromkeys([*editor.usual_effects(rank), current])
        super().__init__(
            label=capfirst(rank_plural(rank)),
            choices=[(text, capfirst(summary(editor.EFFECTS[text]))) for text in offered],
            required=False,
        )

    def valid_value(self, value: str) -> bool:
        return value in editor.EFFECTS
