"""Django's SQLite backend, making the database's folder when it first connects."""

from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from thurnsite.config.folder import make_private


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        folder = Path(conn_params["database"]).parent
        try:
            make_private(folder)
        except OSError as error:
            raise OperationalError(f"{folder} cannot be made: {error.strerror}") from None
        return super().get_new_connection(conn_params)
