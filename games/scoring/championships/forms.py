"""Starting and changing a championship."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.editing import EditForm
from games.common.usual_names import UsualNameField
from games.engine import PRESETS
from games.limits import MAX_TARGET, MAX_TITLE
from games.models import Championship, Group
from games.models.championships import RULE_CHOICES, TIES_CHOICES
from games.rulebook import rule_sets
from games.rulebook.words.options import preset_title
from games.scoring.championships.services import start_championship
from games.standings import Rule, Terms, Ties

CASUAL = "casual"


class TermsForm(forms.Form):
    """The terms of a championship. Whatever is left out takes its usual value."""

    rules = forms.ChoiceField(label=gettext_lazy("Rule set"), required=False)
    rule = forms.ChoiceField(
        label=gettext_lazy("The champion is"),
        choices=RULE_CHOICES,
        required=False,
        help_text=gettext_lazy(
            "The Race rules have a winner but no loser, so they suit counting wins."
        ),
    )
    target = forms.IntegerField(
        label=gettext_lazy("Rounds to play, or wins needed"),
        min_value=1,
        max_value=MAX_TARGET,
        initial=10,
    )
    ties = forms.ChoiceField(
        label=gettext_lazy("If it ends in a tie"), choices=TIES_CHOICES, required=False
    )

    def __init__(self, *args: Any, group: Group | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.on_offer = rule_sets.on_offer(group)
        choices = [
            (name, preset_title(name) if name in PRESETS else _("House rules"))
            for name in self.on_offer
        ]
        races = [
            name
            for name, rules in self.on_offer.items()
            if rule_sets.suggested_rule(rules) is Rule.FIRST_TO_WINS
        ]
        self.fields["rules"].choices = choices  # type: ignore[attr-defined]
        self.fields["rules"].widget.attrs["data-races"] = " ".join(races)
        self.initial.setdefault("rule", rule_sets.suggested_rule(rule_sets.usual_rules(group)))

    def start(self, group: Group, name: str = "", on_table: bool = True) -> Championship:
        data = self.cleaned_data
        rules = self.on_offer.get(data["rules"]) or rule_sets.usual_rules(group)
        rule = Rule(data["rule"] or rule_sets.suggested_rule(rules))
        terms = Terms(rule, data["target"], Ties(data["ties"] or Ties.SHARED))
        return start_championship(group, terms, rules, name, on_table=on_table)


class ChampionshipForm(TermsForm):
    name = forms.CharField(
        label=gettext_lazy("Name (optional)"), max_length=MAX_TITLE, required=False
    )


class AmendForm(EditForm):
    name = ChampionshipForm.base_fields["name"]
    target = TermsForm.base_fields["target"]
    ties = forms.TypedChoiceField(
        label=gettext_lazy("If it ends in a tie"), choices=TIES_CHOICES, coerce=Ties
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if name := self.initial["name"]:  # such as "Night 2"
            self.fields["name"] = UsualNameField(
                lambda: str(Championship(name=name)),
                label=self.fields["name"].label,
                max_length=MAX_TITLE,
                required=False,
            )
