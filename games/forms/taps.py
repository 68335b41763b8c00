"""One tap on the scoring page, whether a plain form sent it or the page's queue."""

from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.models import Group, Player
from games.services import players, rounds
from games.standings import MAX_TABLE

# Names a guest who was added while there was no signal, and so has no id yet.
GUEST = "guest:"
MAX_AGE_MS = 10 * 365 * 24 * 3600 * 1000


class Several(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        if len(value or []) > MAX_TABLE:
            raise ValidationError(f"A round takes at most {MAX_TABLE} players.")
        return list(value or [])


class TapForm(forms.Form):
    """Players are sent by id, so that a tap still means the same person after a renaming."""

    undo = forms.UUIDField(required=False)
    sit = forms.CharField(required=False)
    stand = forms.CharField(required=False)
    guest = forms.CharField(required=False)

    id = forms.UUIDField(required=False)
    championship = forms.UUIDField(required=False)
    players = Several(required=False)
    loser = forms.CharField(required=False)
    winner = forms.CharField(required=False)
    order = Several(required=False)
    draw = forms.BooleanField(required=False)
    sure = forms.BooleanField(required=False)  # that it is not the round another phone logged
    # How long the tap waited, rather than when it was made: a phone's clock may be wrong.
    age = forms.IntegerField(required=False, min_value=0, max_value=MAX_AGE_MS)

    def __init__(self, *args: Any, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.group = group
        self._known = {str(player.uuid): player for player in group.players.all()}

    def carry_out(self, device: str, by: str) -> None:
        """Do what was tapped. Doing it twice is the same as once."""
        if not self.is_valid():
            raise ValidationError([f"{name}: {errors[0]}" for name, errors in self.errors.items()])
        data = self.cleaned_data
        if data["undo"]:
            # It may never have arrived, and then there is nothing to undo.
            if round_ := self.group.rounds.filter(uuid=data["undo"]).first():
                rounds.void_round(round_, by)
        elif "guest" in self.data:
            players.add_player(self.group, data["guest"])
        elif who := data["sit"] or data["stand"]:
            players.set_seated(self._player(who), bool(data["sit"]))
        else:
            try:
                self._log_round(device)
            except ValidationError:
                # A repeat succeeds even if a player or championship in it has gone since.
                if not (data["id"] and rounds.find_repeat(self.group, data["id"])):
                    raise

    def _log_round(self, device: str) -> None:
        data, championship = self.cleaned_data, None
        if data["championship"]:
            championship = self.group.championships.filter(pk=data["championship"]).first()
            if championship is None:
                raise ValidationError("That championship has been deleted.")
        report = rounds.Report(
            [self._name(who) for who in data["players"]],
            self._name(data["loser"]) if data["loser"] else None,
            self._name(data["winner"]) if data["winner"] else None,
            [self._name(who) for who in data["order"]],
            data["draw"],
        )
        rounds.log_round(
            self.group,
            report,
            championship,
            uuid=data["id"],
            played_at=timezone.now() - timedelta(milliseconds=data["age"] or 0),
            device=device,
            ask=not data["sure"],
        )

    def _name(self, who: str) -> str:
        return who.removeprefix(GUEST) if who.startswith(GUEST) else self._player(who).name

    def _player(self, who: str) -> Player:
        if who.startswith(GUEST):
            return players.add_player(self.group, who.removeprefix(GUEST), seated=False)
        if who not in self._known:
            raise ValidationError("One of these players has since been merged into another.")
        return self._known[who]
