"""Django's SQLite backend, which also makes the database private and keeps writers in line."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from thurnsite.config.folder import make_private

_lines_by_file: dict[str, threading.Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    _held_line: "threading.Lock | None" = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        file = Path(conn_params["database"])
        try:
            make_private(file.parent)
            # SQLite would let every user read it, in a folder that the host made.
            with suppress(FileExistsError):
                file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise OperationalError(f"{error.filename} cannot be made: {error.strerror}") from None
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        """Wait for this process's other writers on a lock, which wakes the next one at once.

        SQLite's own waiters sleep for up to 100 ms between tries, and the oldest sleep longest.
        """
        line = _lines_by_file.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        if not line.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._held_line = line
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._leave_line()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Give up the turn to write when a transaction ends.

        Django comes back to autocommit after a commit or a rollback, or else it closes.
        """
        try:
            super()._set_autocommit(autocommit)  # type: ignore[misc]
        finally:
            self._leave_line()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._leave_line()

    def _leave_line(self) -> None:
        line, self._held_line = self._held_line, None
        if line:
            line.release()
