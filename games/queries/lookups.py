"""Queries that every phone makes at every move. Building one costs more than running it."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Field, Model, QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row", bound=Model)

_THE_VALUE = object()


class Lookup(Generic[Row]):
    """`list(rows.filter(field=value))`, with its SQL built once. It reads one model, whole."""

    def __init__(self, rows: QuerySet[Row], field: str) -> None:
        self._rows, self._name = rows, field

    def __call__(self, value: object) -> list[Row]:
        compiler, sql, parameters, converters = self._compiled
        stored = self._field.get_db_prep_value(value, connection)
        with connection.cursor() as cursor:
            cursor.execute(sql, [stored if each is _THE_VALUE else each for each in parameters])
            found = compiler.apply_converters(cursor.fetchall(), converters)
        return [self._rows.model.from_db(compiler.using, self._columns, row) for row in found]

    @cached_property
    def _field(self) -> "Field[Any, Any]":
        return next(each for each in self._rows.model._meta.fields if each.name == self._name)

    @cached_property
    def _columns(self) -> list[str]:
        return [field.attname for field in self._rows.model._meta.concrete_fields]

    @cached_property
    def _compiled(self) -> tuple[Any, str, Any, Any]:
        rows = self._rows.filter(**{self._name: RawSQL("%s", [_THE_VALUE])})
        compiler = rows.values_list(*self._columns).query.get_compiler(rows.db)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return compiler, sql, parameters, converters
