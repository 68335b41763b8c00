"""Starting a group and its first championship at once."""

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.groups.services import create_group, time_zones
from games.limits import MAX_PRESENT, MAX_TITLE
from games.models import Group
from games.models.championships import RULE_CHOICES
from games.names import MAX_NAME, look_key, split_names
from games.scoring.championships.forms import CASUAL, TermsForm
from games.standings import MAX_TABLE, MIN_TABLE


def typed_names(text: str) -> list[str]:
    """Spaces part the names if nothing else does."""
    names = split_names(text)
    return names[0].split() if len(names) == 1 else names


class StartForm(TermsForm):
    """The home page's one form: names in, a group and its first championship out."""

    players = forms.CharField(
        label=gettext_lazy("Who is playing?"),
        max_length=MAX_PRESENT * (MAX_NAME + 10),
        help_text=gettext_lazy("Put commas between the names."),
        widget=forms.Textarea(
            {"rows": 2, "placeholder": gettext_lazy("Ann, Bo, Cy"), "autocapitalize": "words"}
        ),
    )
    name = forms.CharField(
        label=gettext_lazy("Group name (optional)"), max_length=MAX_TITLE, required=False
    )
    rule = forms.ChoiceField(
        label=TermsForm.base_fields["rule"].label,
        choices=[*RULE_CHOICES, (CASUAL, gettext_lazy("Nobody: just keep a tally"))],
        required=False,
        help_text=TermsForm.base_fields["rule"].help_text,
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    too_many = 0  # how many names were typed, if they need a night at several tables

    def clean_players(self) -> list[str]:
        names = typed_names(self.cleaned_data["players"])
        if len(names) > MAX_PRESENT:
            raise ValidationError(
                _("Even a club night seats at most %(most)s people.") % {"most": MAX_PRESENT}
            )
        if len(names) > MAX_TABLE:
            self.too_many = len(names)
            raise ValidationError(_("One table seats at most %(most)s.") % {"most": MAX_TABLE})
        keys = [look_key(name) for name in names]
        if twice := next((n for n, k in zip(names, keys, strict=True) if keys.count(k) > 1), None):
            raise ValidationError(
                _("%(name)s is here twice. Add an initial to tell two people apart.")
                % {"name": twice}
            )
        if len(names) < MIN_TABLE:
            sizes = {"fewest": MIN_TABLE, "most": MAX_TABLE, "count": len(names)}
            raise ValidationError(_("Type %(fewest)s to %(most)s names, not %(count)s.") % sizes)
        return names

    @transaction.atomic
    def save(self) -> Group:
        data = self.cleaned_data
        zone = data["time_zone"] if data["time_zone"] in time_zones() else "UTC"
        group = create_group(data["name"], data["players"], zone)
        if data["rule"] != CASUAL:
            self.start(group)
        return group
