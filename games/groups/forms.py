"""Forms for changing and deleting a group."""

from django import forms
from django.utils.translation import gettext_lazy

from games.common.editing import EditForm
from games.groups.services import time_zones
from games.limits import MAX_TITLE


class GroupForm(EditForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_TITLE)
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        widget=forms.Select({"translate": "no"}),
        help_text=gettext_lazy("It decides the date of each new session."),
    )


class DeleteGroupForm(forms.Form):
    sure = forms.BooleanField(
        label=gettext_lazy("Delete every round, player and title, for everyone, for good")
    )
