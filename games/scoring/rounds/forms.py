"""The full form for a round, for entering one afterwards or correcting one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.editing import EditForm
from games.models import Championship, Group, Player, Round
from games.names import MAX_NAME
from games.scoring.rounds.reports import Report
from games.standings import MAX_TABLE

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

RESULT_FIELDS = {"players", "loser", "winner", "draw", "order"}


def _one_player(label: "StrOrPromise") -> "forms.ModelChoiceField[Player]":
    return forms.ModelChoiceField(
        Player.objects.none(),
        label=label,
        to_field_name="uuid",
        required=False,
        empty_label=gettext_lazy("Not named"),
    )


class RoundForm(forms.Form):
    date = forms.DateField(
        label=gettext_lazy("Date"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    championship = forms.ModelChoiceField(
        Championship.objects.none(),
        label=gettext_lazy("Counts in"),
        required=False,
        empty_label=gettext_lazy("Casual rounds"),
    )
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=gettext_lazy("Who sat in?"),
        help_text=gettext_lazy("For someone new, add a guest on the scoring page first."),
        to_field_name="uuid",
        widget=forms.CheckboxSelectMultiple({"class": "sat-in"}),
    )
    loser = _one_player(gettext_lazy("Loser"))
    winner = _one_player(gettext_lazy("Winner"))
    draw = forms.BooleanField(label=gettext_lazy("It was a draw"), required=False)
    order = forms.CharField(
        label=gettext_lazy("Or the whole order"),
        required=False,
        max_length=MAX_TABLE * (MAX_NAME + 10),
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("One name on each line, the winner first."),
    )

    def offer(self, group: Group, also: Q, championships: Q) -> None:
        players = group.players.filter(Q(archived=False) | also)
        for name in ("players", "loser", "winner"):
            self.fields[name].queryset = players  # type: ignore[attr-defined]
        # When bound, a finished one is let through so that the service can say why it is refused.
        offered = Q() if self.is_bound else Q(finished=False, table_size=None) | championships
        self.fields["championship"].queryset = group.championships.filter(offered)  # type: ignore[attr-defined]

    def report(self) -> Report:
        data = self.cleaned_data
        return Report(
            [player.name for player in data["players"]],
            data["loser"] and data["loser"].name,
            data["winner"] and data["winner"].name,
            [line for line in data["order"].splitlines() if line.strip()],
            data["draw"],
        )


class NewRoundForm(RoundForm):
    id = forms.UUIDField(initial=uuid4, required=False, widget=forms.HiddenInput)
    # The date that `championship` was suggested for, and its id. round-form.js empties it.
    suggested = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer(group, Q(), Q())
        self.fields["date"].help_text = _("Leave it empty for a round that has just ended.")
        self.fields["date"].widget.attrs["max"] = group.today().isoformat()
        title = self.initial.get("championship")
        if not title or group.rounds.filter(championship=title).exists():  # a new one fits any date
            self.initial["suggested"] = _suggestion(self.initial)

    def clean(self) -> None:
        """A championship suggested for one evening is never taken for another in silence."""
        data = self.cleaned_data
        if not (data.get("championship") and data.get("suggested")):
            return
        sent = _suggestion(data | {"championship": data["championship"].pk})
        if sent != data["suggested"] and sent.split()[-1] == data["suggested"].split()[-1]:
            again = self.data.copy()  # type: ignore[attr-defined]
            again["suggested"] = ""
            self.data = again
            self.add_error(
                "championship",
                _("You changed the date after this was filled in. Check it, then try again."),
            )


def _suggestion(values: Mapping[str, Any]) -> str:
    return f"{values.get('date')} {values.get('championship')}"


class EditRoundForm(EditForm, RoundForm):
    def __init__(self, *args: Any, round_: Round, **kwargs: Any) -> None:
        outcome, self.round = round_.outcome, round_
        initial: dict[str, Any] = {
            "date": round_.session.date,
            "championship": round_.championship_id,
            "players": list(outcome.players),
        }
        # Each fact is shown once, so that correcting it in one place cannot contradict another.
        if outcome.places and len(set(outcome.places)) == len(outcome.places):
            initial["order"] = "\n".join(player.name for player in outcome.players)
        else:
            initial["draw"] = outcome.draw
            initial["loser"] = outcome.loser
            if len(outcome.winners) == 1 and len(outcome.players) > 2:
                initial["winner"] = outcome.winners[0]
        super().__init__(*args, initial=initial, **kwargs)
        seated = Q(pk__in=[player.pk for player in outcome.players])
        evening = Q(pk__in=round_.session.rounds.values("championship"))
        self.offer(round_.group, seated, evening)

    def correction(self) -> Report | None:
        """None if the result is as it was: a round can hold ties that this form cannot."""
        return self.report() if RESULT_FIELDS.intersection(self.changes) else None

    def destination(self) -> Championship | None:
        """A post that has no such field moves nothing."""
        asked = "championship" in self.data
        return self.cleaned_data["championship"] if asked else self.round.championship


class CarryOverForm(forms.Form):
    """The query string that fills in a new round's form: an evening, or the round just entered."""

    date = forms.DateField(required=False)
    championship = forms.UUIDField(required=False)
    after = forms.UUIDField(required=False)

    def understood(self) -> dict[str, Any]:
        """Whatever is malformed is left out."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}
