"""Queries whose SQL is written once, for the few that nearly every request runs.

The ORM takes several times as long to write a small query as the database takes to answer it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

P = ParamSpec("P")
Row = TypeVar("Row")


def prepared(describe: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows.

    The function runs once, with placeholders. So it may only hand its arguments to filters, and
    must read nothing that changes, such as the time. Callers pass strings, numbers and times, by
    position. The rows are whole models with no related ones, or those of ``values_list``.
    """
    by_vendor: dict[str, _Statement] = {}

    @wraps(describe)
    def run(*arguments: P.args, **_: P.kwargs) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.vendor not in by_vendor:
            by_vendor[connection.vendor] = _Statement(describe, connection)
        return by_vendor[connection.vendor].run(connection, arguments)

    return run


def write_fields(row: Model, names: Iterable[str]) -> None:
    """Like ``save(update_fields=names)``, for plain values, and with no signal or override."""
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changes, key = (f"{connection.ops.quote_name(field.column)} = %s" for field in fields)
    table = connection.ops.quote_name(meta.db_table)
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {table} SET {', '.join(changes)} WHERE {key}", values)


@dataclass(frozen=True)
class _Placeholder:
    position: int


class _Statement:
    def __init__(
        self, describe: Callable[..., QuerySet[Any, Any]], connection: BaseDatabaseWrapper
    ) -> None:
        count = len(signature(describe).parameters)
        queryset = describe(*(RawSQL("%s", [_Placeholder(at)]) for at in range(count)))
        self._make_row = _row_maker(queryset)
        self._compiler: Any = queryset.query.get_compiler(connection=connection)
        self._sql, self._parameters = self._compiler.as_sql()
        columns = [column for column, _sql, _alias in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)

    def run(self, connection: BaseDatabaseWrapper, arguments: tuple[object, ...]) -> list[Any]:
        adapted = [connection.ops.adapt_unknown_value(argument) for argument in arguments]
        values = [
            adapted[value.position] if isinstance(value, _Placeholder) else value
            for value in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, values)
            rows: Iterable[Any] = cursor.fetchall()
        return list(map(self._make_row, self._compiler.apply_converters(rows, self._converters)))


def _row_maker(queryset: Any) -> Callable[[list[Any]], Any]:
    kind, query, model = queryset._iterable_class, queryset.query, queryset.model
    if kind is FlatValuesListIterable:
        return lambda values: values[0]
    if kind is ValuesListIterable:
        return tuple
    extras = query.select_related or query.annotation_select or queryset._prefetch_related_lookups
    if kind is not ModelIterable or extras or query.deferred_loading[0]:
        raise TypeError("Only whole models and values_list can be prepared.")
    names = [field.attname for field in model._meta.concrete_fields]
    return lambda values: model.from_db(DEFAULT_DB_ALIAS, names, values)
