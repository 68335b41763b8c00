"""The only code that writes seats. Call it inside `changing(group)`."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import QuerySet

from games.limits import MAX_ROUNDS
from games.models import Change, Group, Round, Seat
from games.standings import Outcome

CHUNK = 2_000
SEAT_COLUMNS = "round_id, player_id, result, place, table_size, had_loser, voided, date"
SEATS_A_STATEMENT = 120  # older SQLite takes 999 parameters


def store_rounds(group: Group, rounds: Sequence[tuple[Round, Outcome[int]]]) -> None:
    """Save new rounds, in order, with their seats. Players are primary keys."""
    if group.stored_rounds + len(rounds) > MAX_ROUNDS:
        raise ValidationError(f"A group holds at most {MAX_ROUNDS:,} rounds. Start a new group.")
    for start in range(0, len(rounds), CHUNK):
        chunk = rounds[start : start + CHUNK]
        Round.objects.bulk_create(round_ for round_, _ in chunk)
        _insert_seats(chunk)
    group.stored_rounds += len(rounds)
    group.save(update_fields=["stored_rounds"])


def rewrite_round(round_: Round, outcome: Outcome[int]) -> None:
    """Save a changed round, and make its seats agree."""
    round_.save()
    Seat.objects.filter(round=round_).delete()
    _insert_seats([(round_, outcome)])


def erase_rounds(group: Group, rounds: QuerySet[Round]) -> int:
    """Delete rounds for good, with the sessions that this leaves empty. Returns how many."""
    Seat.objects.filter(round__in=rounds.values("pk")).delete()
    Change.objects.filter(group=group, round__in=rounds.values("pk")).update(round=None)
    erased = rounds._raw_delete(rounds.db)  # delete() would load each, to do the above again
    group.sessions.filter(rounds=None).delete()
    group.stored_rounds -= erased
    group.save(update_fields=["stored_rounds"])
    return erased


def _insert_seats(rounds: Sequence[tuple[Round, Outcome[int]]]) -> None:
    """In plain SQL: making a model instance for each seat would be most of an import's time."""
    rows = []
    for round_, outcome in rounds:
        day = connection.ops.adapt_datefield_value(round_.session.date)
        shared = (len(outcome.players), outcome.loser is not None, round_.voided, day)
        rows += [
            (round_.pk, player, outcome.result(player).value, outcome.place(player), *shared)
            for player in outcome.players
        ]
    with connection.cursor() as cursor:
        for start in range(0, len(rows), SEATS_A_STATEMENT):
            some = rows[start : start + SEATS_A_STATEMENT]
            slots = ", ".join(["(%s, %s, %s, %s, %s, %s, %s, %s)"] * len(some))
            cursor.execute(
                f"INSERT INTO {Seat._meta.db_table} ({SEAT_COLUMNS}) VALUES {slots}",
                [value for row in some for value in row],
            )
