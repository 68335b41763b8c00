"""One tap on the scoring page, whether a plain form sent it or the page's queue.

Its refusals are lazy, so that `reasons_by_language` can word them again.
"""

from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common import idempotency
from games.common.wording import headline
from games.common.writing import lock_group
from games.groups import players
from games.models import Alias, Championship, Group, Player
from games.names import MAX_NAME
from games.scoring.championships import finishing
from games.scoring.championships import services as championships
from games.scoring.rounds.adding import add_round, find_repeat, new_round
from games.scoring.rounds.entering import Arrival
from games.scoring.rounds.reports import Report, Who
from games.scoring.taps import services as taps
from games.scoring.taps.guests import guests_in
from games.scoring.taps.lookalikes import check_for_lookalike, check_still_stands
from games.standings import MAX_TABLE, Part

# Names a guest who was added while there was no signal, and so has no id yet.
GUEST = "guest:"
LONGEST_WAIT = timedelta(days=3650)
MAX_TIME_MS = 10**14
OTHER_TAPS = ("undo", "finish", "reopen", "again", "sit", "stand", "same")
TOKENS = {"csrfmiddlewaretoken", idempotency.FIELD}


class Several(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Any]:
        if len(value or []) > MAX_TABLE:
            raise ValidationError(
                _("A round takes at most %(most)s players.") % {"most": MAX_TABLE}
            )
        return list(value or [])


class SeveralIds(Several):
    def to_python(self, value: Any) -> list[Any]:
        return [forms.UUIDField().clean(each) for each in super().to_python(value)]


class TapForm(forms.Form):
    """Players are sent by id, so that a tap still means the same person after a renaming."""

    id = forms.UUIDField(required=False)
    # When a queued tap was made, in milliseconds by the site's clock.
    at = forms.IntegerField(required=False, min_value=0, max_value=MAX_TIME_MS)

    undo = forms.UUIDField(required=False)
    sit = forms.CharField(required=False)
    stand = forms.CharField(required=False)
    guest = forms.CharField(required=False, max_length=MAX_TABLE * (MAX_NAME + 10))
    finish = forms.BooleanField(required=False)  # ends `championship` early
    reopen = forms.BooleanField(required=False)  # takes that back
    again = forms.UUIDField(required=False)  # the championship that `championship` follows
    same = forms.UUIDField(required=False)  # another phone's round, which this tap repeats

    championship = forms.UUIDField(required=False)
    like = forms.UUIDField(required=False)  # gives the terms of one that the phone started
    players = Several(required=False)
    loser = forms.CharField(required=False)
    winner = forms.CharField(required=False)
    order = Several(required=False)
    draw = forms.BooleanField(required=False)
    sure = forms.BooleanField(required=False)  # that it is not the round another phone logged
    playoff = forms.BooleanField(required=False)  # the page was asking who lost a playoff round
    # These two are as in `check_for_lookalike`.
    seen = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    twins = SeveralIds(required=False)

    def __init__(self, *args: Any, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.group = group
        self.roster: dict[int, Player] | None = None  # the group's players, if the tap added none

    def carry_out(self, device: str, by: str) -> str:
        """Do what was tapped. Doing it twice is the same as once. Returns any remark to show."""
        if self.data.keys() - self.fields.keys() - TOKENS:
            # To leave out part of what a page sent could store the wrong round.
            raise ValidationError(
                gettext_lazy("This page is out of date. Reload it, and then try again.")
            )
        if not self.is_valid():
            raise ValidationError([f"{name}: {errors[0]}" for name, errors in self.errors.items()])
        data, group = self.cleaned_data, self.group
        self.queued = data["at"] is not None
        self.moment = self._moment()
        # A plain form has one id for all its buttons, so there it is a round's alone.
        is_round = "guest" not in self.data and not any(data[name] for name in OTHER_TAPS)
        tap = data["id"] if self.queued or is_round else None
        with lock_group(group):
            if tap and taps.is_done(group, tap):
                return ""
            if is_round:
                return "" if find_repeat(group, tap) else self._log_round(device)
            if data["same"]:
                check_still_stands(group, data["same"])
            elif data["undo"]:
                taps.undo_round(group, data["undo"], self.moment, by)
            elif data["finish"] or data["reopen"]:
                self._finish_or_reopen(by)
            elif data["again"]:
                if not taps.has_moved_on(group, data["again"], self.moment):
                    championships.put_on_table(group, self._championship())
            elif who := data["sit"] or data["stand"]:
                at = self.moment if self.queued else None
                players.set_seated(self._player(who), bool(data["sit"]), at)
            else:
                for name in self._guests():
                    players.add_player(group, name, at=self.moment)
            if tap:
                taps.mark_done(group, tap)
        return ""

    def _moment(self) -> datetime:
        data, now = self.cleaned_data, timezone.now()
        if data["at"] is None:
            return now
        earliest = now - LONGEST_WAIT
        return min(now, max(earliest, datetime.fromtimestamp(data["at"] / 1000, UTC)))

    def _log_round(self, device: str) -> str:
        """It seats nobody: a tap that waited must not unseat someone who has joined since."""
        data, group = self.cleaned_data, self.group
        report = Report(
            [self._who(who) for who in data["players"]],
            self._who(data["loser"]) if data["loser"] else None,
            self._who(data["winner"]) if data["winner"] else None,
            [self._who(who) for who in data["order"]],
            data["draw"],
        )
        championship = self._championship()
        round_ = new_round(group, data["id"], self.moment if self.queued else None)
        round_.device = device
        round_.playoff = bool(championship and self.queued and data["playoff"])
        outcome = report.outcome(group, round_.played_at)
        if not data["sure"]:
            moment = round_.played_at or self.moment
            known = data["seen"], data["twins"]
            check_for_lookalike(round_.session, outcome, moment, device, *known)
        add_round(round_, outcome, championship, Arrival.QUEUED if self.queued else Arrival.LIVE)
        if all(str(player.uuid) in self._known for player in outcome.players):
            self.roster = {player.pk: player for player in self._known.values()}
        part = round_.part
        if part.counts:
            return ""
        remark = (
            _("“%(round)s” does not count in %(championship)s: it came after the end.")
            if part is Part.AFTER_END
            else _("“%(round)s” does not count in %(championship)s: it does not settle a tie.")
        )
        return remark % {"round": headline(outcome), "championship": championship}

    def _finish_or_reopen(self, by: str) -> None:
        if (championship := self._championship()) is None:
            raise ValidationError(gettext_lazy("Only a championship can be finished or reopened."))
        change = finishing.finish_early if self.cleaned_data["finish"] else finishing.reopen
        change(championship, by, self.moment if self.queued else None)

    def _championship(self) -> Championship | None:
        data, own = self.cleaned_data, self.group.championships
        if data["championship"] is None:
            return None
        if data["championship"] == self.group.current_id:
            return self.group.current  # the reply shows it too, and need not read it again
        if championship := own.filter(pk=data["championship"]).first():
            return championship
        if like := data["like"] and own.filter(pk=data["like"]).first():
            return championships.start_sequel(like, data["championship"])
        raise ValidationError(gettext_lazy("That championship has been deleted."))

    def _guests(self) -> list[str]:
        """A queue sends one name at a time, and may use it in its next taps."""
        text = self.cleaned_data["guest"]
        return [text] if self.queued else guests_in(self.group, text) or [text]

    def _who(self, who: str) -> Who:
        return who.removeprefix(GUEST) if who.startswith(GUEST) else self._player(who)

    def _player(self, who: str) -> Player:
        if who.startswith(GUEST):
            name = who.removeprefix(GUEST)
            return players.add_player(self.group, name, seated=False, at=self.moment)
        player = self._known.get(who)
        if player is None:
            merged = Alias.objects.filter(player__group=self.group).select_related("player")
            player = next((alias.player for alias in merged if str(alias.uuid) == who), None)
        if player is None:
            raise ValidationError(gettext_lazy("One of these players is no longer in the group."))
        return player

    @cached_property
    def _known(self) -> dict[str, Player]:
        return {str(player.uuid): player for player in self.group.players.all()}
