"""The terms of a night, and who is there when it starts."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.common.languages import in_english
from games.common.sorting import by_name
from games.common.writing import lock_group
from games.engine import Rules
from games.groups.services import create_group, time_zones
from games.limits import MAX_TITLE
from games.models import Championship, Group, Player
from games.models.championships import TIES_CHOICES, usual_night_name
from games.nights.forms import AmendHeatsForm, NamesField
from games.nights.heats import start_night
from games.rulebook import rule_sets
from games.rulebook.words.options import preset_title
from games.standings import Rule, Terms, Ties

NO_LOSER = gettext_lazy("A night counts losses, so choose rules that have a loser.")
AS_BEFORE = "as-last-time"


class RegularsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def __init__(self) -> None:
        gone = gettext_lazy("Someone you ticked has just been merged or archived. Check the list.")
        super().__init__(
            Player.objects.none(),
            to_field_name="uuid",
            required=False,
            error_messages={"invalid_choice": gone},
        )

    def offer(self, group: Group) -> None:
        self.queryset = group.players.filter(archived=False).order_by(by_name("name"))


def _ticks(field: forms.BoundField) -> list[tuple[Player, bool]]:
    """Each regular, and whether their box is ticked."""
    ticked = set(field.value() or ())
    return [(each, str(each.uuid) in ticked) for each in field.field.queryset]  # type: ignore[attr-defined]


class NightForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name of the night"), max_length=MAX_TITLE, required=False
    )
    target = AmendHeatsForm.base_fields["target"]
    table_size = AmendHeatsForm.base_fields["table_size"]
    ties = forms.ChoiceField(
        label=gettext_lazy("If it ends in a tie"),
        choices=TIES_CHOICES,
        initial=Ties.PLAYOFF.value,
        required=False,
        help_text=gettext_lazy(
            "A playoff knocks out one player per table in each extra heat. "
            "At tables of five, a tie of 3 takes 2 more heats, and a tie of 10 takes 6."
        ),
    )
    rules = forms.ChoiceField(
        label=gettext_lazy("Rule set"), required=False, error_messages={"invalid_choice": NO_LOSER}
    )
    players = NamesField(
        label=gettext_lazy("Who is here already? (optional)"),
        required=False,
        help_text=gettext_lazy(
            "Names, with commas between them. Others can sign in with a QR code."
        ),
    )

    def __init__(self, *args: Any, on_offer: dict[str, Rules], number: int, **kwargs: Any) -> None:
        """The first of `on_offer` is the usual rule set. `number` counts the club's nights."""
        super().__init__(*args, **kwargs)
        self.on_offer, self.number = on_offer, number
        self.fields["name"].widget.attrs["placeholder"] = usual_night_name(number)
        self.fields["rules"].choices = [  # type: ignore[attr-defined]
            (name, _("As last time") if name == AS_BEFORE else preset_title(name))
            for name, rules in on_offer.items()
            if _has_loser(rules)
        ]
        if self.lacks_loser:
            why = _("Your usual rules have no loser, and a night needs one.")
            self.fields["rules"].help_text = why

    @property
    def lacks_loser(self) -> bool:
        return not _has_loser(next(iter(self.on_offer.values())))

    def clean_rules(self) -> Rules:
        rules = self.on_offer[self.cleaned_data["rules"] or next(iter(self.on_offer))]
        if not _has_loser(rules):
            raise ValidationError(NO_LOSER)
        return rules

    def start_night(self, group: Group, regulars: Sequence[str] = ()) -> Championship:
        data = self.cleaned_data
        ties = Ties(data["ties"] or Ties.PLAYOFF)
        terms = Terms(Rule.FEWEST_LOSSES, data["target"], ties, data["table_size"])
        with in_english():
            name = data["name"] or usual_night_name(self.number)
        return start_night(group, terms, data["rules"], name, [*regulars, *data["players"]])


def _has_loser(rules: Rules) -> bool:
    return rule_sets.suggested_rule(rules) is Rule.FEWEST_LOSSES


class FirstNightForm(NightForm):
    club = forms.CharField(label=gettext_lazy("Your club’s name"), max_length=MAX_TITLE)
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, on_offer=rule_sets.on_offer(None), number=1, **kwargs)

    @transaction.atomic
    def save(self) -> Championship:
        data = self.cleaned_data
        zone = data["time_zone"] if data["time_zone"] in time_zones() else "UTC"
        return self.start_night(create_group(data["club"], [], zone))


class NextNightForm(NightForm):
    """For a group that exists. It starts from the terms of the last night, if there was one."""

    regulars = RegularsField()
    # The highest number among the group's championships when the page was drawn.
    after = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, group: Group, **kwargs: Any) -> None:
        self.group, self.last = group, group.night
        on_offer = rule_sets.on_offer(group)
        initial: dict[str, Any] = {
            "after": group.championships.values_list("number", flat=True).first() or 0
        }
        if last := self.last:
            rules = rule_sets.rules_after(last)
            name = next((name for name, each in on_offer.items() if each == rules), AS_BEFORE)
            on_offer = {name: rules} | on_offer
            initial |= {"target": last.target, "table_size": last.table_size, "ties": last.ties}
        number = group.championships.exclude(table_size=None).count() + 1
        super().__init__(*args, on_offer=on_offer, number=number, initial=initial, **kwargs)
        self.fields["regulars"].offer(group)  # type: ignore[attr-defined]
        if self.fields["regulars"].queryset:  # type: ignore[attr-defined]
            self.fields["players"].label = _("Anyone new? (optional)")

    def lists(self) -> list[tuple[str, list[tuple[Player, bool]]]]:
        """The regulars under their headings, with those who played in the last night first."""
        ticks, came = _ticks(self["regulars"]), set()
        if self.last:
            came = set(self.last.tables.values_list("players", flat=True))
        recent = [tick for tick in ticks if tick[0].pk in came]
        others = [tick for tick in ticks if tick[0].pk not in came]
        headed = [
            (_("Played last time"), recent),
            (
                pgettext("regulars who did not play last time", "Others")
                if recent
                else _("Regulars"),
                others,
            ),
        ]
        return [each for each in headed if each[1]]

    def save(self) -> Championship:
        with lock_group(self.group):
            self._check_none_started()
            return self.start_night(
                self.group, [each.name for each in self.cleaned_data["regulars"]]
            )

    def _check_none_started(self) -> None:
        night, after = self.group.night, self.cleaned_data["after"]
        if night and after is not None and night.number > after and not night.finished:
            self.last = night
            raise ValidationError(
                _(
                    "%(championship)s has been started since you opened this page, "
                    "so no other was started."
                )
                % {"championship": night}
            )


class RegularsForm(forms.Form):
    regulars = RegularsField()

    def __init__(self, *args: Any, night: Championship, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.here = set(night.present.values_list("pk", flat=True))
        self.fields["regulars"].offer(night.group)  # type: ignore[attr-defined]

    def away(self) -> list[tuple[Player, bool]]:
        return [tick for tick in _ticks(self["regulars"]) if tick[0].pk not in self.here]

    def arrivals(self) -> list[str]:
        """Without those who have signed themselves in meanwhile."""
        return [each.name for each in self.cleaned_data["regulars"] if each.pk not in self.here]
