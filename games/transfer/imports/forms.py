from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.limits import MAX_TITLE
from games.names import look_key, split_names
from games.transfer.imports.services.matching import PLAYER_KEY
from games.transfer.imports.services.uploads import checked_answers, receive
from games.transfer.sheets.layouts.who_sat import also_named
from games.transfer.sheets.limits import MAX_BYTES, MAX_ROUNDS, MEGABYTE
from games.transfer.sheets.own_csv import ENDED, UNFINISHED
from games.transfer.sheets.reading import ALSO, NO_ONE, Choice
from games.words import figure

ANSWER = "answer:"
JOIN = "join:"  # a button that takes one name for another
# Another answer to one of these moves the columns, so answers about columns no longer hold.
_RESHAPING = ("sheet", "separator", "direction", "layout")


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Choose a file"), required=False)
    text = forms.CharField(
        label=gettext_lazy("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,  # a leading tab is an empty cell
        widget=forms.Textarea({"rows": 6, "class": "code", "wrap": "off", "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].help_text = _("Up to %(size)s MB and %(rounds)s rounds.") % {
            "size": MAX_BYTES // MEGABYTE,
            "rounds": figure(MAX_ROUNDS),
        }

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.source, self.content = receive(
                self.cleaned_data["file"], self.cleaned_data["text"]
            )
        return self.cleaned_data


class NewGroupForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("The group’s name (optional)"), max_length=MAX_TITLE, required=False
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)


class ChoicesForm(forms.Form):
    """A field for each choice. One left as it was read posts nothing, and so stays a guess."""

    def __init__(
        self, choices: Iterable[Choice], answers: Mapping[str, str], unnamed: Sequence[str]
    ) -> None:
        super().__init__(label_suffix="", auto_id=False)
        for number, choice in enumerate(choices):
            given = answers.get(choice.key, "") if choice.value is not None else ""
            field = _select(choice, given) if choice.options else _text(choice, given)
            field = _who_else(choice, unnamed) if is_also(choice.key) else field
            field.widget.attrs["id"] = f"choice-{number}"
            self.fields[ANSWER + choice.key] = field

    def of(self, choices: Iterable[Choice]) -> list[forms.BoundField]:
        return [self[ANSWER + each.key] for each in choices if ANSWER + each.key in self.fields]


def _select(choice: Choice, given: str) -> forms.Field:
    guessed = None if given else choice.value
    options = [("" if value == guessed else value, text) for value, text in choice.options.items()]
    if choice.value is None:
        options.insert(0, ("", _("Choose…")))
    return forms.ChoiceField(label=choice.text, choices=options, initial=given, required=False)


def _text(choice: Choice, given: str) -> forms.Field:
    named = choice.key.startswith(PLAYER_KEY)
    attrs = {"list": "known-players"} if named else {"inputmode": "numeric"}
    ended = (choice.key, choice.value) == (UNFINISHED, ENDED)
    shown = pgettext("a championship", "ended") if ended else choice.value or ""
    widget = forms.TextInput({**attrs, "placeholder": shown, "autocomplete": "off"})
    return forms.CharField(label=choice.text, initial=given, required=False, widget=widget)


class NamesInput(forms.TextInput):
    """Names to tick, and a box to type others in. All are posted under the field's one name."""

    template_name = "imports/parts/names.html"


def _who_else(choice: Choice, unnamed: Sequence[str]) -> forms.Field:
    """`unnamed` are the group's players whom the sheet never names."""
    sat = also_named(choice.value or "")
    offered = [name for name in unnamed if look_key(name) not in map(look_key, sat)]
    widget = NamesInput({"names": [(name, name in sat) for name in (*sat, *offered)]})
    return forms.CharField(label=choice.text, required=False, widget=widget)


def is_also(key: str) -> bool:
    return key.rpartition("/")[2] == ALSO


def posted_answers(data: QueryDict, before: Mapping[str, str]) -> dict[str, str]:
    """A field that the page did not show keeps its earlier answer."""
    posted = {key.removeprefix(ANSWER): str(data[key]) for key in data if key.startswith(ANSWER)}
    for key in filter(is_also, posted):
        *ticked, typed = data.getlist(ANSWER + key)
        posted[key] = ", ".join(filter(str.strip, [*ticked, *split_names(typed)])) or NO_ONE
    posted |= {PLAYER_KEY + k.removeprefix(JOIN): str(data[k]) for k in data if k.startswith(JOIN)}
    answers = checked_answers({**before, **posted})
    if any(answers.get(key) != before.get(key) for key in _RESHAPING):
        return {k: v for k, v in answers.items() if k != "header" and not k.startswith("column:")}
    return answers
