"""Inserting many rows in two steps, so that the slow one comes before the transaction.

`bulk_create` spends nearly all its time turning values into SQL parameters, which for the moves
of a long record would hold SQLite's write lock several times as long.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

MOST_PARAMETERS = 999
"""What every supported version of SQLite allows in one statement."""


@dataclass(frozen=True)
class Insert:
    sql: str
    parameters: list[Any]

    def run(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self.parameters)


def inserts_for(rows: Sequence[Model]) -> list[Insert]:
    """Return statements that store these new rows of one model. The database gives them ids."""
    if not rows:
        return []
    database = connections[DEFAULT_DB_ALIAS]
    model, quote = rows[0]._meta, database.ops.quote_name
    fields = [field for field in model.concrete_fields if not field.primary_key]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    size = MOST_PARAMETERS // len(fields)
    batches = (rows[at : at + size] for at in range(0, len(rows), size))
    return [
        Insert(
            f"INSERT INTO {quote(model.db_table)} ({columns}) "
            f"VALUES {', '.join([placeholders] * len(batch))}",
            [
                f.get_db_prep_save(f.value_from_object(row), database)
                for row in batch
                for f in fields
            ],
        )
        for batch in batches
    ]
