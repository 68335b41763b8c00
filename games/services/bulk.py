"""Adding many casual rounds at once, and taking them out again as a whole."""

from collections.abc import Sequence
from datetime import date
from uuid import UUID

from games.models import Championship, Group, Session
from games.services.championships import settle
from games.services.players import players_named
from games.services.storage import erase_rounds, store_casual_rounds
from games.services.writing import changing
from games.standings import Outcome


def add_rounds(
    group: Group, rounds: Sequence[tuple[date | None, Outcome[str]]], *, batch: UUID | None = None
) -> None:
    """Add rounds in order, each under its date. Players are names; new ones join the group."""
    with changing(group):
        distinct = dict.fromkeys(outcome for _, outcome in rounds)
        players = players_named(group, (name for outcome in distinct for name in outcome.players))
        by_pk = {outcome: outcome.renamed(lambda name: players[name].pk) for outcome in distinct}

        sessions = {session.date: session for session in group.sessions.filter(first_at=None)}
        days = dict.fromkeys(day for day, _ in rounds if day not in sessions)
        made = Session.objects.bulk_create(Session(group=group, date=day) for day in days)
        sessions |= {session.date: session for session in made}

        store_casual_rounds(
            group, ((sessions[day], by_pk[outcome]) for day, outcome in rounds), batch
        )


def remove_batch(group: Group, batch: UUID) -> int:
    """Delete the rounds that were added under this batch. Returns how many."""
    with changing(group):
        rounds = group.rounds.filter(batch=batch)
        touched = list(Championship.objects.filter(pk__in=rounds.values("championship")))
        erased = erase_rounds(group, rounds)
        for championship in touched:
            settle(championship)
        return erased
