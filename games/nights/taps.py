"""A tap at a table or on the desk, whether a plain form sent it or a phone's queue.

A queued tap may come twice, or hours late. It names its table, which belongs to one seating of
one heat of one night, and the players who sat there. So it lands there or nowhere.

Its refusals are lazy, so that `reasons_by_language` can word them again.
"""

from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from games.common.wording import headline
from games.common.writing import lock_group
from games.models import Alias, Championship, Player, Table
from games.nights.results import log_result
from games.nights.state import state_of
from games.scoring.championships.services import reload_championship
from games.scoring.rounds.adding import find_repeat
from games.scoring.rounds.reports import Report
from games.scoring.taps.forms import MAX_TIME_MS, SeveralIds
from games.scoring.taps.reasons import reasons_by_language
from games.scoring.taps.services import is_done, mark_done, undo_round

RESEATED = gettext_lazy("The seating has changed since that tap. Look at it again.")


def is_queued(request: HttpRequest) -> bool:
    return request.method == "POST" and request.headers.get("Accept") == "application/json"


def answer_queue(
    request: HttpRequest, championship: Championship, by: str, number: int | None = None
) -> JsonResponse:
    """Gives the revision that shows the tap, or the reason why it was refused."""
    try:
        TableTapForm(request.POST, championship, number).carry_out(by)
    except ValidationError as refusal:
        answer = {"reason": " ".join(refusal.messages), "reasons": reasons_by_language(refusal)}
        return JsonResponse(answer, status=HTTPStatus.BAD_REQUEST)
    return JsonResponse({"revision": championship.group.revision})


def take_tap(
    request: HttpRequest, championship: Championship, by: str, number: int | None = None
) -> None:
    """The same for a plain form."""
    try:
        TableTapForm(request.POST, championship, number).carry_out(by)
    except ValidationError as refusal:
        raise ValidationError([gettext_lazy("Not saved."), *refusal.messages]) from refusal


class TableTapForm(forms.Form):
    id = forms.UUIDField(required=False)
    waited = forms.IntegerField(required=False, min_value=0, max_value=MAX_TIME_MS)  # milliseconds
    table = forms.UUIDField(required=False)
    players = SeveralIds(required=False)
    loser = forms.UUIDField(required=False)
    draw = forms.BooleanField(required=False)
    undo = forms.UUIDField(required=False)

    def __init__(self, data: Any, championship: Championship, number: int | None) -> None:
        """With `number`, the tap may concern that table alone."""
        super().__init__(data)
        self.night, self.group, self.number = championship, championship.group, number

    def carry_out(self, by: str) -> None:
        """Doing it twice is the same as once."""
        if not self.is_valid():
            raise ValidationError(gettext_lazy("The form was incomplete. Tap the name again."))
        tap, undo = self.cleaned_data["id"], self.cleaned_data["undo"]
        with lock_group(self.group):
            if tap and (is_done(self.group, tap) or find_repeat(self.group, tap)):
                return
            if undo:
                self._undo(undo, by)
            elif self._log():
                return  # the round has the tap's id, so it needs no receipt
            if tap:
                mark_done(self.group, tap)

    def _log(self) -> bool:
        """Whether it made a round. It makes none if it agrees with the table's result."""
        data, table = self.cleaned_data, self._table()
        seated = {player.uuid: player for player in table.players.all()}
        named = {*data["players"], data["loser"]} - {None}
        if not named <= seated.keys():
            merged = Alias.objects.filter(player__in=seated.values(), uuid__in=named)
            known = seated | {alias.uuid: alias.player for alias in merged}
        else:
            known = seated
        seen = {known.get(each) for each in data["players"]}
        if not named <= known.keys() or (seen and seen != set(seated.values())):
            raise ValidationError(RESEATED)
        report = Report(list(seated.values()), known.get(data["loser"]), draw=data["draw"])
        moment = self._moment()
        if moment:
            self._check_not_voided_since(table, known.get(data["loser"]), moment)
        return log_result(self.group, table, report, uuid=data["id"], played_at=moment)[1]

    def _table(self) -> Table:
        asked = self.cleaned_data["table"]
        table = self.night.tables.filter(pk=asked).first()
        if table and self.number in (None, table.number):
            return table
        earlier = self.group.championships.exclude(pk=self.night.pk).filter(tables=asked)
        if asked and earlier.exists():
            raise ValidationError(
                gettext_lazy("That tap was for another night. Tell the organiser.")
            )
        raise ValidationError(RESEATED)

    def _moment(self) -> datetime | None:
        """A phone's clock may be wrong, so it says only how long the tap has waited."""
        if (waited := self.cleaned_data["waited"]) is None:
            return None
        now = timezone.now()
        return now - min(timedelta(milliseconds=waited), now - self.night.created_at)

    def _check_not_voided_since(self, table: Table, loser: Player | None, moment: datetime) -> None:
        """A late tap must not bring back a result that someone has since logged and struck out."""
        struck = table.rounds.filter(voided=True, played_at__gt=moment)
        same = next((each for each in struck if each.outcome.loser == loser), None)
        if same and not table.rounds.filter(voided=False).exists():
            raise ValidationError(
                gettext_lazy(
                    "Another phone logged “%(result)s” too, and it was then undone. "
                    "If it is right, tap it again."
                ),
                params={"result": lazy(headline, str)(same.outcome)},
            )

    def _undo(self, asked: UUID, by: str) -> None:
        """A result can be taken back until the next heat is seated or the night is over."""
        round_ = self.group.rounds.select_related("table").filter(uuid=asked).first()
        if round_ is None and self.cleaned_data["id"]:
            mark_done(self.group, asked)  # it has not arrived, and now never will
            return
        reload_championship(self.night)
        state, table = state_of(self.night), round_.table if round_ else None
        ours = table and table.championship_id == self.night.pk
        if ours and round_ and round_.voided:
            return
        in_time = state.is_latest and not self.night.finished
        own = table and table.heat == state.heat and self.number in (None, table.number)
        if not (ours and own and in_time):
            raise ValidationError(
                gettext_lazy("That result cannot be undone from here. Ask the organiser.")
            )
        undo_round(self.group, asked, timezone.now(), by)
