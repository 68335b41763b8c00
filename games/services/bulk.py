"""Adding many casual rounds at once, and taking a batch out again as a whole."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, datetime
from uuid import UUID

from django.db.models import Exists, OuterRef

from games.models import Group, Holding, Player, Round, Seat, Session
from games.models.holdings import not_withheld
from games.services.championships import settle
from games.services.holdings import hold
from games.services.players import players_named
from games.services.steps import pieces
from games.services.storage import store_alike
from games.services.writing import changing
from games.standings import Outcome


def add_rounds(
    group: Group, rounds: Sequence[tuple[date | None, Outcome[str]]], *, batch: UUID | None = None
) -> None:
    """Add rounds in order, each under its date, in one transaction. New names join the group."""
    with changing(group):
        distinct = dict.fromkeys(outcome for _, outcome in rounds)
        players = players_named(group, (name for outcome in distinct for name in outcome.players))
        by_pk = with_keys(distinct, players)
        sessions = sessions_for(group, (day for day, _ in rounds), group)
        Session.objects.bulk_create(sessions.values(), ignore_conflicts=True)
        like = {day: Round(group=group, session=s, batch=batch) for day, s in sessions.items()}
        for piece in pieces((like[day], by_pk[outcome]) for day, outcome in rounds):
            store_alike(group, piece)


def with_keys(
    outcomes: Iterable[Outcome[str]], players: Mapping[str, Player]
) -> dict[Outcome[str], Outcome[int]]:
    return {outcome: outcome.renamed(lambda name: players[name].pk) for outcome in set(outcomes)}


def sessions_for(
    group: Group, days: Iterable[date | None], owner: Group
) -> dict[date | None, Session]:
    """For each date, the group's session that has no times, or else an unsaved one of `owner`."""
    known = {session.date: session for session in group.sessions.filter(first_at=None)}
    return {day: known.get(day) or Session(group=owner, date=day) for day in dict.fromkeys(days)}


def withdraw_batch(
    group: Group, batch: UUID, newcomers: Collection[str] = (), made_at: datetime | None = None
) -> Holding:
    """Hide a batch's rounds, in a holding that has yet to be erased. Call it inside `changing`.

    With them go the sessions, the `newcomers` (uuids) and the championships `made_at` that moment
    that have no other rounds. The holding's total is the number of rounds.
    """
    theirs = Round.everything.filter(batch=batch)
    holding = hold(group, [batch], doomed=True, total=theirs.count())
    store = holding.store
    group.changes.filter(round__batch=batch).update(round=None)
    seats = Seat.objects.filter(not_withheld("round__"), player=OuterRef("pk"))
    group.players.filter(~Exists(seats), uuid__in=newcomers).update(group=store)
    in_session = Round.objects.filter(session=OuterRef("pk"))
    group.sessions.filter(~Exists(in_session)).update(group=store)
    in_title = Round.objects.filter(championship=OuterRef("pk"))
    if made_at:
        group.championships.filter(~Exists(in_title), created_at=made_at).update(group=store)
    for title in group.championships.filter(Exists(theirs.filter(championship=OuterRef("pk")))):
        settle(title)
    if group.current and group.current.group_id == store.pk:
        group.current = None
    group.stored_rounds -= holding.total
    group.save(update_fields=["current", "stored_rounds"])
    return holding
