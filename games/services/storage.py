"""The only code that writes seats. Call it inside `changing(group)`."""

from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from games.limits import MAX_ROUNDS
from games.models import Group, Round, Seat
from games.standings import Outcome

CHUNK = 2_000


def store_rounds(group: Group, rounds: Sequence[tuple[Round, Outcome[int]]]) -> None:
    """Save new rounds, in order, with their seats. Players are primary keys."""
    if group.stored_rounds + len(rounds) > MAX_ROUNDS:
        raise ValidationError(f"A group holds at most {MAX_ROUNDS:,} rounds. Start a new group.")
    for start in range(0, len(rounds), CHUNK):
        chunk = rounds[start : start + CHUNK]
        Round.objects.bulk_create(round_ for round_, _ in chunk)
        Seat.objects.bulk_create(seat for pair in chunk for seat in _seats(*pair))
    group.stored_rounds += len(rounds)
    group.save(update_fields=["stored_rounds"])


def rewrite_round(round_: Round, outcome: Outcome[int]) -> None:
    """Save a changed round, and make its seats agree."""
    round_.save()
    Seat.objects.filter(round=round_).delete()
    Seat.objects.bulk_create(_seats(round_, outcome))


def erase_rounds(group: Group, rounds: QuerySet[Round]) -> int:
    """Delete rounds for good, with the sessions that this leaves empty. Returns how many."""
    Seat.objects.filter(round__in=rounds.values("pk")).delete()
    erased = rounds.only("pk").delete()[1].get(Round._meta.label, 0)
    group.sessions.filter(rounds=None).delete()
    group.stored_rounds -= erased
    group.save(update_fields=["stored_rounds"])
    return erased


def _seats(round_: Round, outcome: Outcome[int]) -> Iterator[Seat]:
    for player in outcome.players:
        yield Seat(
            round_id=round_.pk,
            player_id=player,
            result=outcome.result(player).value,
            place=outcome.place(player),
            table_size=len(outcome.players),
            had_loser=outcome.loser is not None,
            voided=round_.voided,
            date=round_.session.date,
        )
