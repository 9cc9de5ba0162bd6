import sqlite3
from contextlib import closing

from django.db import connection

from tests.support.people import make_user
from thurnsite.data import copying


def test_a_table_of_several_batches_is_copied_whole(db, tmp_path, monkeypatch):
    names = [make_user(f"Player{number}").username for number in range(45)]
    monkeypatch.setattr(copying, "_BATCH", 20)
    with copying.sqlite_file(tmp_path / "copy") as target:
        # Tests may use only the databases that they have declared.
        target.connect()
        copying.copy(connection, target)
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        rows = copy.execute("SELECT username FROM accounts_user ORDER BY id")
        assert [name for (name,) in rows] == names
