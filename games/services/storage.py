"""The only code that adds rounds or writes seats. Call it inside `changing(group)`.

Imports insert in plain SQL: they would spend most of their time in the ORM.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import connections
from django.db.models import Model, QuerySet

from games.limits import MAX_ROUNDS
from games.models import Change, Group, Round, Seat, Session
from games.standings import Outcome

CHUNK = 900  # older SQLite takes 999 parameters in a statement

_T = TypeVar("_T")
_FIELDS = [field for field in Round._meta.concrete_fields if field.name not in ("id", "uuid")]
_OWN_COLUMNS = ["table_size", "had_loser", "player_id", "result", "place"]  # as `_seats` gives


def store_round(group: Group, round_: Round, outcome: Outcome[int]) -> None:
    """Save one new round with its seats. Players are primary keys."""
    for _ in _counted_chunks(group, [round_]):
        round_.save()
        _create_seats(round_, outcome)


def store_rounds(group: Group, rounds: Iterable[tuple[Round, Outcome[int]]]) -> None:
    """Save new rounds, in order, with their seats. Players are primary keys."""
    for chunk in _counted_chunks(group, rounds):
        pks = _insert_rounds([(round_.uuid, _values(round_)) for round_, _ in chunk])
        for (round_, _), pk in zip(chunk, pks, strict=True):
            round_.pk, round_._state.adding = pk, False
        _insert_seats((round_.pk, round_, outcome) for round_, outcome in chunk)


def store_casual_rounds(
    group: Group, rounds: Iterable[tuple[Session, Outcome[int]]], batch: UUID | None
) -> None:
    """As `store_rounds`, but faster: one model stands for all the rounds of a session."""

    @lru_cache(maxsize=CHUNK)
    def pattern(session: Session) -> tuple[Round, list[Any]]:
        round_ = Round(group_id=group.pk, session=session, batch=batch)
        return round_, _values(round_)

    for chunk in _counted_chunks(group, rounds):
        patterns = [(*pattern(session), outcome) for session, outcome in chunk]
        pks = _insert_rounds([(uuid4(), values) for _, values, _ in patterns])
        _insert_seats(
            (pk, round_, outcome) for pk, (round_, _, outcome) in zip(pks, patterns, strict=True)
        )


def rewrite_round(round_: Round, outcome: Outcome[int]) -> None:
    """Save a changed round, and make its seats agree."""
    round_.save()
    Seat.objects.filter(round=round_).delete()
    _create_seats(round_, outcome)


def erase_rounds(group: Group, rounds: QuerySet[Round]) -> int:
    """Delete rounds for good, with the sessions that this leaves empty. Returns how many."""
    Seat.objects.filter(round__in=rounds.values("pk")).delete()
    Change.objects.filter(group=group, round__in=rounds.values("pk")).update(round=None)
    erased = rounds._raw_delete(rounds.db)  # delete() would load each, to do the above again
    group.sessions.filter(rounds=None).delete()
    group.stored_rounds -= erased
    group.save(update_fields=["stored_rounds"])
    return erased


def _counted_chunks(group: Group, rounds: Iterable[_T]) -> Iterator[list[_T]]:
    rounds = iter(rounds)
    while chunk := list(islice(rounds, CHUNK)):
        group.stored_rounds += len(chunk)
        if group.stored_rounds > MAX_ROUNDS:
            raise ValidationError(f"A group holds at most {MAX_ROUNDS:,} rounds. Start another.")
        yield chunk
    group.save(update_fields=["stored_rounds"])


def _create_seats(round_: Round, outcome: Outcome[int]) -> None:
    shared = {"round": round_, "voided": round_.voided, "date": round_.session.date}
    Seat.objects.bulk_create(
        Seat(**shared, **dict(zip(_OWN_COLUMNS, seat, strict=True))) for seat in _seats(outcome)
    )


def _values(round_: Round) -> list[Any]:
    database = connections["default"]
    return [field.get_db_prep_save(getattr(round_, field.attname), database) for field in _FIELDS]


def _insert_rounds(rounds: Sequence[tuple[UUID, list[Any]]]) -> list[int]:
    """Returns their primary keys, in order."""
    database, prepare = connections["default"], Round._meta.get_field("uuid").get_db_prep_save
    rows = [(prepare(uuid, database), *values) for uuid, values in rounds]
    _insert(Round, ["uuid", *(field.attname for field in _FIELDS)], rows)
    stored = Round.objects.filter(uuid__in=[uuid for uuid, _ in rounds]).order_by("pk")
    return list(stored.values_list("pk", flat=True))


def _insert_seats(rounds: Iterable[tuple[int, Round, Outcome[int]]]) -> None:
    adapt_date = connections["default"].ops.adapt_datefield_value
    rows = []
    for pk, round_, outcome in rounds:
        shared = (pk, round_.voided, adapt_date(round_.session.date))
        rows += [shared + seat for seat in _seats(outcome)]
    _insert(Seat, ["round_id", "voided", "date", *_OWN_COLUMNS], rows)


@lru_cache(maxsize=4096)
def _seats(outcome: Outcome[int]) -> list[tuple[Any, ...]]:
    size, had_loser = len(outcome.players), outcome.loser is not None
    return [
        (size, had_loser, player, str(outcome.result(player)), outcome.place(player))
        for player in outcome.players
    ]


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
