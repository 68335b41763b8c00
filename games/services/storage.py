"""The only code that adds rounds or writes seats. Call it inside `changing(group)`.

Inserts are in plain SQL. An import holds the database's write lock, and would spend most of
that time in the ORM.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connections
from django.db.models import Model, QuerySet

from games.limits import MAX_ROUNDS
from games.models import Change, Group, Round, Seat
from games.standings import Outcome

CHUNK = 900  # older SQLite takes 999 parameters in a statement


def store_rounds(group: Group, rounds: Iterable[tuple[Round, Outcome[int]]]) -> None:
    """Save new rounds, in order, with their seats. Players are primary keys."""
    rounds = iter(rounds)
    while chunk := list(islice(rounds, CHUNK)):
        group.stored_rounds += len(chunk)
        if group.stored_rounds > MAX_ROUNDS:
            raise ValidationError(f"A group holds at most {MAX_ROUNDS:,} rounds. Start another.")
        _insert_rounds([round_ for round_, _ in chunk])
        _insert_seats(chunk)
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


def _insert_rounds(rounds: Sequence[Round]) -> None:
    database = connections["default"]
    fields = [field for field in Round._meta.concrete_fields if not field.primary_key]
    rows = [
        [field.get_db_prep_save(getattr(round_, field.attname), database) for field in fields]
        for round_ in rounds
    ]
    _insert(Round, [field.attname for field in fields], rows)
    stored = Round.objects.filter(uuid__in=[round_.uuid for round_ in rounds]).order_by("pk")
    for round_, pk in zip(rounds, stored.values_list("pk", flat=True), strict=True):
        round_.pk, round_._state.adding = pk, False


def _insert_seats(rounds: Sequence[tuple[Round, Outcome[int]]]) -> None:
    adapt_date = connections["default"].ops.adapt_datefield_value
    rows = []
    for round_, outcome in rounds:
        size, had_loser = len(outcome.players), outcome.loser is not None
        shared = (round_.pk, size, had_loser, round_.voided, adapt_date(round_.session.date))
        rows += [
            (*shared, player, str(outcome.result(player)), outcome.place(player))
            for player in outcome.players
        ]
    columns = ["round_id", "table_size", "had_loser", "voided", "date"]
    _insert(Seat, [*columns, "player_id", "result", "place"], rows)


def _insert(model: type[Model], columns: list[str], rows: Sequence[Sequence[Any]]) -> None:
    database, table = connections["default"], f"{model._meta.db_table} ({', '.join(columns)})"
    with database.cursor() as cursor:
        if database.vendor != "postgresql":
            slots = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({slots})", rows)
            return
        with database.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
