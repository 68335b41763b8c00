"""Noticing that another phone may have logged the same round."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.common.wording import headline
from games.groups.access import Access
from games.limits import JUST_NOW, LOOKALIKE_WINDOW, UNSEEN_LOOKALIKE_WINDOW
from games.models import Group, Player, Round, Session
from games.scoring.championships.sequels import DAWN
from games.scoring.rounds.queries import with_seats
from games.standings import Outcome

_MOST_ENTERED = 200  # more rounds than any one evening has


class LooksAlike(Exception):
    """The player must say whether theirs is a round of its own. `twin` is the other phone's."""

    def __init__(self, twin: Round) -> None:
        doubt = (
            _("The other phone’s round (%(round)s) has been undone, so neither round counts now.")
            if twin.voided
            else _("Another phone has just logged this: %(round)s.")
        )
        super().__init__(doubt % {"round": headline(twin.outcome)})
        self.twin = twin


def check_for_lookalike(
    session: Session,
    outcome: Outcome[Player],
    moment: datetime,
    device: str,
    seen: int | None = None,
    twins: Collection[UUID] = (),
) -> None:
    """Raise LooksAlike for the oldest round of another device that could be this one.

    `seen` is the primary key of the last round that this device had been shown. `twins` are the
    rounds that it is already being asked about, so that each is paired with only one of its taps.
    """
    window = LOOKALIKE_WINDOW if seen is None else max(LOOKALIKE_WINDOW, UNSEEN_LOOKALIKE_WINDOW)
    near = (moment - window, moment + window)
    # Usually they are all this device's own, so the first query is kept small.
    found = Round.everything.filter(session=session, played_at__range=near)
    others = [
        pk
        for pk, played_at, logged_by in found.values_list("pk", "played_at", "device")
        if logged_by != device
        and played_at is not None
        and (abs(played_at - moment) <= LOOKALIKE_WINDOW or (seen is not None and pk > seen))
    ]
    if seen is not None and moment < timezone.now() - JUST_NOW:
        others += _entered_meanwhile(session, moment, seen)
    if not others:
        return
    standing = Round.objects.filter(pk__in=others, voided=False).exclude(uuid__in=twins)
    for other in with_seats(standing.order_by(F("played_at").asc(nulls_last=True), "pk")):
        if _could_be_one_round(outcome, other.outcome):
            raise LooksAlike(other)


def _entered_meanwhile(session: Session, moment: datetime, seen: int) -> list[int]:
    """While a tap waited for a signal, its evening may have been typed in or imported."""
    local = moment.astimezone(session.group.zone)
    days = {session.date, local.date(), (local - DAWN).date()}
    entered = session.group.rounds.filter(session__date__in=days, played_at=None, pk__gt=seen)
    return list(entered.order_by("pk").values_list("pk", flat=True)[:_MOST_ENTERED])


def check_still_stands(group: Group, twin: UUID) -> None:
    """For a player who answers "Same round": it may have been undone while they were asked."""
    if undone := group.rounds.filter(uuid=twin, voided=True).first():
        raise LooksAlike(undone)


def device_of(request: HttpRequest) -> str:
    """Tells browsers apart, without storing their session keys."""
    key = request.session.session_key or ""
    return salted_hmac("games.device", key, algorithm="sha256").hexdigest()[:16]


def ask_if_same(request: HttpRequest, access: Access, doubt: LooksAlike) -> HttpResponse:
    """The question as a page. It sends the form again, with the answer as `same` or `sure`."""
    fields = [(name, v) for name, values in request.POST.lists() if name != "same" for v in values]
    context = {"access": access, "group": access.group, "doubt": doubt, "fields": fields}
    return render(request, "scoring/lookalike.html", context)


def _could_be_one_round(one: Outcome[Player], other: Outcome[Player]) -> bool:
    """The players may differ: a seat can change, or a playoff begin, between the two reports."""
    return (
        (one.loser is not None and one.loser == other.loser)
        or not set(one.winners).isdisjoint(other.winners)
        or (one.draw and other.draw)
        or one.resembles(other)
    )
