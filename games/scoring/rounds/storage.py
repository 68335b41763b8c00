"""The only code that adds rounds or writes seats. Call it inside `lock_group`, or for staged rows.

Seats, and rounds in bulk, are inserted in plain SQL: the ORM would take most of the time.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import connections
from django.db.models import Model
from django.utils.translation import gettext as _

from games.limits import MAX_ROUNDS
from games.models import Group, Player, Round, Seat
from games.standings import Outcome
from games.words import figure

Rounds = Sequence[tuple[Round, Outcome[int]]]

_FIELDS = [field for field in Round._meta.concrete_fields if field.name not in ("id", "uuid")]
# As `_seats` gives them.
_OWN_COLUMNS = ["table_size", "had_loser", "had_winner", "player_id", "result", "place"]


def store_round(round_: Round, outcome: Outcome[Player]) -> None:
    """Save one new round with its seats."""
    _count(round_.group, 1)
    round_.save(force_insert=True)
    _create_seats(round_, outcome)


def store_rounds(counted_in: Group, rounds: Rounds) -> list[int]:
    """Save a `piece` of new rounds, in order, with their seats. Returns their primary keys."""
    return _store(counted_in, rounds, [round_.uuid for round_, _ in rounds])


def store_alike(counted_in: Group, rounds: Rounds) -> list[int]:
    """As `store_rounds`, but faster: one model may stand for many rounds, and each gets an id."""
    start = uuid4().bytes[:3]  # ids that start alike share a page of their index
    return _store(counted_in, rounds, [UUID(bytes=start + uuid4().bytes[3:]) for _ in rounds])


def check_room_for(group: Group, rounds: int) -> None:
    if group.stored_rounds + rounds > MAX_ROUNDS:
        raise ValidationError(
            _("A group holds at most %(most)s rounds. Start another group.")
            % {"most": figure(MAX_ROUNDS)}
        )


def rewrite_round(round_: Round, outcome: Outcome[Player]) -> None:
    """Save a changed round, and make its seats agree."""
    round_.save()
    Seat.objects.filter(round=round_).delete()
    _create_seats(round_, outcome)


def _count(group: Group, rounds: int) -> None:
    check_room_for(group, rounds)
    group.stored_rounds += rounds
    group.save(update_fields=["stored_rounds"])


def _store(counted_in: Group, rounds: Rounds, uuids: Sequence[UUID]) -> list[int]:
    _count(counted_in, len(rounds))
    models = {id(round_): round_ for round_, _ in rounds}
    values = {key: _values(round_) for key, round_ in models.items()}
    pks = _insert_rounds([(u, values[id(r)]) for u, (r, _) in zip(uuids, rounds, strict=True)])
    _insert_seats((pk, *each) for pk, each in zip(pks, rounds, strict=True))
    return pks


def _create_seats(round_: Round, outcome: Outcome[Player]) -> None:
    _insert_seats([(round_.pk, round_, outcome.renamed(lambda player: player.pk))])
    round_.outcome = outcome


def _values(round_: Round) -> list[Any]:
    database = connections["default"]
    return [field.get_db_prep_save(getattr(round_, field.attname), database) for field in _FIELDS]


def _insert_rounds(rounds: Sequence[tuple[UUID, list[Any]]]) -> list[int]:
    """Returns their primary keys, in order."""
    database, prepare = connections["default"], Round._meta.get_field("uuid").get_db_prep_save
    rows = [(prepare(uuid, database), *values) for uuid, values in rounds]
    _insert(Round, ["uuid", *(field.attname for field in _FIELDS)], rows)
    stored = Round.everything.filter(uuid__in=[uuid for uuid, _ in rounds]).order_by("pk")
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
    shared = len(outcome.players), outcome.loser is not None, bool(outcome.winners)
    return [
        (*shared, player, str(outcome.result(player)), outcome.place(player))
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
