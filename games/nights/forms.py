from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.limits import LARGEST_TABLE_SIZE, MAX_HEATS, MAX_PRESENT, SMALLEST_TABLE_SIZE
from games.names import MAX_NAME, split_names
from games.nights.queries import HeatView
from games.scoring.championships.forms import AmendForm


class NamesField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        box = forms.Textarea({"rows": 3, "autocapitalize": "words"})
        super().__init__(max_length=MAX_PRESENT * (MAX_NAME + 10), widget=box, **options)

    def clean(self, value: Any) -> list[str]:
        return split_names(super().clean(value))


class AmendHeatsForm(AmendForm):
    target = forms.IntegerField(
        label=gettext_lazy("Heats to play"), min_value=1, max_value=MAX_HEATS, initial=5
    )
    table_size = forms.IntegerField(
        label=gettext_lazy("Most people at a table"),
        min_value=SMALLEST_TABLE_SIZE,
        max_value=LARGEST_TABLE_SIZE,
        initial=5,
    )


class ArrivalsForm(forms.Form):
    names = NamesField(
        label=gettext_lazy("Sign people in"),
        help_text=gettext_lazy("Names, with commas between them."),
    )


class SignInForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocapitalize": "words", "autocomplete": "nickname"}),
        help_text=gettext_lazy("If you have played with this group before, use the same name."),
    )


class SwapForm(forms.Form):
    heat = forms.IntegerField(widget=forms.HiddenInput)
    one = forms.CharField(
        label=pgettext_lazy("swap one player with another", "Swap"),
        max_length=MAX_NAME,
        widget=forms.Select,
    )
    other = forms.CharField(
        label=pgettext_lazy("swap one player with another", "With"),
        max_length=MAX_NAME,
        widget=forms.Select,
    )

    def __init__(self, *args: Any, heat: HeatView | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["heat"] = heat and heat.number
        tables = [
            (
                _("Table %(table)s") % {"table": table.number},
                [(player.name, player.name) for player in table.players],
            )
            for table in (heat.playing if heat else [])
        ]
        for name in ("one", "other"):
            self.fields[name].widget.choices = [("", _("Choose someone")), *tables]
