"""Forms that edit something stored, and that cannot undo what changed after they were opened."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

SHOWN = "shown"
Text = list[str]  # a field's value as a browser sends it


class EditForm(forms.Form):
    """Mix it in first, and give it what is stored at this moment as `initial`, on POST too.

    The hidden field `shown` carries what was stored when the page was drawn: a template that
    draws fields one by one must draw it too. A field that the person left alone takes the value
    stored now, before anything is validated. One that they and someone else both changed gets an
    error, and sending the form again then overrules the other. Without `shown`, as from a
    program, all that is sent counts as meant.

    `stored` is for a form whose `initial` is a proposal, and not what is stored.
    """

    def __init__(self, *args: Any, stored: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stored = stored
        self.fields[SHOWN] = forms.CharField(
            required=False, widget=forms.HiddenInput, initial=self._snapshot
        )

    @property
    def changes(self) -> dict[str, Any]:
        """The cleaned values that differ from what is stored: all that needs to be written."""
        return {
            name: self.cleaned_data[name]
            for name, stored in self._stored_text().items()
            if not self._same(name, self._sent(name), stored)
        }

    def full_clean(self) -> None:
        clashes = self._catch_up() if self.is_bound else {}
        super().full_clean()
        for name, theirs in clashes.items():
            advice = _("Nothing is saved yet. Save again to replace their change with yours.")
            field = None if self[name].is_hidden else name
            self.add_error(field, f"{self._said(name, theirs)} {advice}")
        if self.is_bound:
            self.cleaned_data.pop(SHOWN, None)

    def _catch_up(self) -> dict[str, Text]:
        """Merge others' changes into the data. Returns the stored value of each that clashes."""
        self.data = data = _editable(self.data)
        shown, clashes = self._shown(), {}
        for name, stored in self._stored_text().items():
            sent, before = self._sent(name), shown.get(name)
            if self._same(name, stored, sent) or self._same(name, stored, before):
                continue
            if self._same(name, sent, before):
                data.setlist(self.add_prefix(name), stored)
            else:
                clashes[name] = stored
        data[self.add_prefix(SHOWN)] = self._snapshot()
        return clashes

    def _snapshot(self) -> str:
        return signing.Signer(salt=__name__).sign_object(self._stored_text(), compress=True)

    def _shown(self) -> dict[str, Text]:
        snapshot = self.data.get(self.add_prefix(SHOWN))
        if not snapshot:
            return self._stored_text()
        try:
            # A field that the page did not have yet, such as a new player's, was left empty.
            blank: dict[str, Text] = {name: [] for name in self.fields}
            return blank | dict(signing.Signer(salt=__name__).unsign_object(snapshot))
        except signing.BadSignature:
            return {}  # what it showed is unknown, so every difference is asked about

    def _stored_text(self) -> dict[str, Text]:
        return {
            name: _as_sent(field, self._stored_value(name))
            for name, field in self.fields.items()
            if name != SHOWN
            and not field.disabled
            and not isinstance(field.widget, forms.PasswordInput | forms.FileInput)
        }

    def _stored_value(self, name: str) -> Any:
        if self._stored is None:
            return self.get_initial_for_field(self.fields[name], name)
        return self._stored.get(name)

    def _sent(self, name: str) -> Text:
        assert isinstance(self.data, QueryDict)
        return self.data.getlist(self.add_prefix(name))

    def _same(self, name: str, one: Text, other: Text | None) -> bool:
        field = self.fields[name]
        return other is not None and bool(_meaning(field, one) == _meaning(field, other))

    def _said(self, name: str, text: Text) -> str:
        field = self.fields[name]
        if isinstance(field, forms.BooleanField):
            if text:
                return _("While this page was open, someone changed this to yes.")
            return _("While this page was open, someone changed this to no.")
        labels = {str(value): str(label) for value, label in getattr(field, "choices", ())}
        words = ", ".join(labels.get(value, value) for value in text or [""])
        if not words:
            return _("While this page was open, someone changed this to nothing.")
        return _("While this page was open, someone changed this to “%(new)s”.") % {"new": words}


def _editable(data: Mapping[str, Any]) -> QueryDict:
    if isinstance(data, QueryDict):
        return data.copy()
    copy = QueryDict(mutable=True)
    for name, value in data.items():
        copy.setlist(name, [str(one) for one in (value if isinstance(value, list) else [value])])
    return copy


def _as_sent(field: forms.Field, value: Any) -> Text:
    if isinstance(field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    widget: Any = getattr(field.widget, "widget", field.widget)  # the admin wraps some
    drawn: Any = widget.format_value(field.prepare_value(value))
    return [str(one) for one in (drawn if isinstance(drawn, list) else [drawn]) if one]


def _meaning(field: forms.Field, text: Text) -> Any:
    """What is equal for two spellings of one value, such as "07" and "7"."""
    if isinstance(field, forms.ChoiceField):
        return set(text) - {""}
    last = text[-1].replace("\r\n", "\n") if text else ""
    try:
        return field.to_python(last)
    except ValidationError:
        return last
