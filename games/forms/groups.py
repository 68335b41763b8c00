"""Forms for starting and changing groups, their players and their championships."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction

from games import rule_sets
from games.limits import LARGEST_TABLE_SIZE, MAX_HEATS, MAX_TARGET, MAX_TITLE, SMALLEST_TABLE_SIZE
from games.models import Championship, Group, Player
from games.models.championships import RULE_CHOICES, TIES_CHOICES
from games.names import MAX_NAME, name_key, split_names
from games.services.championships import start_championship
from games.services.groups import create_group, time_zones
from games.standings import MAX_TABLE, MIN_TABLE, Rule, Terms, Ties
from games.web.editing import EditForm

CASUAL = "casual"


class TermsForm(forms.Form):
    """The terms of a championship. Whatever is left out takes its usual value."""

    rules = forms.ChoiceField(label="Rule set", required=False)
    rule = forms.ChoiceField(
        label="The champion is",
        choices=RULE_CHOICES,
        required=False,
        help_text="The Race rules have a winner but no loser, so they suit counting wins.",
    )
    target = forms.IntegerField(
        label="Rounds to play, or wins needed", min_value=1, max_value=MAX_TARGET, initial=10
    )
    ties = forms.ChoiceField(label="If it ends in a tie", choices=TIES_CHOICES, required=False)

    def __init__(self, *args: Any, group: Group | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.on_offer = rule_sets.on_offer(group)
        choices = [(name, name.replace("-", " ").capitalize()) for name in self.on_offer]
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
    name = forms.CharField(label="Name (optional)", max_length=MAX_TITLE, required=False)


class StartForm(TermsForm):
    """The home page's one form: names in, a group and its first championship out."""

    players = forms.CharField(
        label="Who is playing?",
        max_length=MAX_TABLE * (MAX_NAME + 10),
        help_text="Names, with commas between them or one on each line.",
        widget=forms.Textarea({"rows": 2, "placeholder": "Ann, Bo, Cy", "autocapitalize": "words"}),
    )
    name = forms.CharField(label="Group name (optional)", max_length=MAX_TITLE, required=False)
    rule = forms.ChoiceField(
        label="The champion is",
        choices=[*RULE_CHOICES, (CASUAL, "Nobody: just keep a tally")],
        required=False,
        help_text=TermsForm.base_fields["rule"].help_text,
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_players(self) -> list[str]:
        text = self.cleaned_data["players"]
        names = split_names(text)
        if len(names) == 1:
            names = names[0].split()
        keys = [name_key(name) for name in names]
        if twice := next((n for n, k in zip(names, keys, strict=True) if keys.count(k) > 1), None):
            raise ValidationError(
                f"{twice} is here twice. Add an initial to tell two people apart."
            )
        if not MIN_TABLE <= len(names) <= MAX_TABLE:
            raise ValidationError(f"Type {MIN_TABLE} to {MAX_TABLE} names, not {len(names)}.")
        return names

    @transaction.atomic
    def save(self) -> Group:
        data = self.cleaned_data
        zone = data["time_zone"] if data["time_zone"] in time_zones() else "UTC"
        group = create_group(data["name"], data["players"], zone)
        if data["rule"] != CASUAL:
            self.start(group)
        return group


class AmendForm(EditForm):
    name = ChampionshipForm.base_fields["name"]
    target = TermsForm.base_fields["target"]
    ties = forms.TypedChoiceField(label="If it ends in a tie", choices=TIES_CHOICES, coerce=Ties)


class AmendHeatsForm(AmendForm):
    target = forms.IntegerField(label="Heats to play", min_value=1, max_value=MAX_HEATS, initial=5)
    table_size = forms.IntegerField(
        label="Most people at a table",
        min_value=SMALLEST_TABLE_SIZE,
        max_value=LARGEST_TABLE_SIZE,
        initial=5,
    )


class GroupForm(EditForm):
    name = forms.CharField(max_length=MAX_TITLE)
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text="It decides the date of each new session.",
    )


class DeleteGroupForm(forms.Form):
    sure = forms.BooleanField(label="Delete every round, player and title, for everyone, for good")


class RenameForm(EditForm):
    name = forms.CharField(max_length=MAX_NAME)


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(
        Player.objects.none(),
        label="Is the same person as",
        to_field_name="uuid",
        help_text="All their rounds move to that player. This cannot be undone.",
    )

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = player.group.players.exclude(pk=player.pk)
        self.fields["into"].queryset = others  # type: ignore[attr-defined]


class PeriodForm(forms.Form):
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            raise ValidationError("The period ends before it starts.")
