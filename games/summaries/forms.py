from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.editing import EditForm
from games.common.usual_names import UsualNameField
from games.limits import LOSER_TITLE, MAX_BEST, MAX_LOSER_TITLE, MAX_TITLE


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class LeagueForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_TITLE)
    since = _day(gettext_lazy("First day"))
    until = _day(gettext_lazy("Last day"))
    best = forms.IntegerField(
        label=gettext_lazy("Best nights that count"),
        help_text=gettext_lazy(
            "With 8, each player keeps only their best 8 nights, so missing one hurts less. "
            "Leave it empty to count them all."
        ),
        required=False,
        min_value=1,
        max_value=MAX_BEST,
    )


class SeasonForm(LeagueForm):
    league = forms.BooleanField(
        label=gettext_lazy("Make it a league, with points for each championship"), required=False
    )

    field_order = ["name", "since", "until", "league", "best"]


class EditSeasonForm(EditForm, SeasonForm):
    pass


class LoserTitleForm(EditForm):
    loser_title = UsualNameField(
        lambda: _(LOSER_TITLE),
        label=gettext_lazy("What the loser is called"),
        max_length=MAX_LOSER_TITLE,
    )


class ShareForm(forms.Form):
    championship = forms.UUIDField(required=False)
    session = forms.UUIDField(required=False)
    season = forms.UUIDField(required=False)
    year = forms.IntegerField(required=False)

    def subject(self) -> tuple[str, object]:
        return one_subject(self.cleaned_data if self.is_valid() else {})


def one_subject(given: dict[str, Any]) -> tuple[str, object]:
    named = [(kind, key) for kind, key in given.items() if key is not None]
    if len(named) != 1:
        raise ValidationError(_("Name one championship, session, season or year."))
    return named[0]
