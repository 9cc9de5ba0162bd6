"""One process's writers wait in a line. However a transaction ends, it must leave that line."""

import sqlite3
from contextlib import closing, suppress

import pytest
from django.db import OperationalError, connections, transaction
from django.db.utils import ConnectionHandler

from thurnsite.config import implied


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    aliases = []

    def connect(alias, file="site.sqlite3"):
        database = implied.sqlite(tmp_path / file)
        database["OPTIONS"]["timeout"] = 0.05
        connections[alias] = ConnectionHandler({"default": {}, alias: database})[alias]
        aliases.append(alias)
        return connections[alias]

    with django_db_blocker.unblock():
        connect("first").cursor().execute("CREATE TABLE notes (text)")
        connect("second")
        yield connect
        for alias in aliases:
            connections[alias].close()
            del connections[alias]


def write(alias, text):
    with transaction.atomic(alias):
        connections[alias].cursor().execute("INSERT INTO notes VALUES (%s)", [text])


def notes():
    return [text for (text,) in connections["second"].cursor().execute("SELECT * FROM notes")]


def fail():
    raise KeyError


@pytest.mark.parametrize(
    ("ending", "kept"),
    [(int, ["one", "two"]), (fail, ["two"]), (lambda: connections["first"].close(), ["two"])],
    ids=["commit", "rollback", "lost connection"],
)
def test_the_next_writer_goes_on_after_a(connect, ending, kept):
    with suppress(KeyError), transaction.atomic("first"):
        write("first", "one")
        with pytest.raises(OperationalError, match="locked"):
            write("second", "too early")
        ending()
    write("second", "two")
    assert notes() == kept


def test_a_writer_that_another_process_kept_out_holds_nobody_up(connect, tmp_path):
    with closing(sqlite3.connect(tmp_path / "site.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            write("first", "one")
    write("second", "two")
    assert notes() == ["two"]


def test_a_new_database_and_its_log_are_their_owners_alone(connect, tmp_path):
    write("first", "one")
    assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 3


def test_each_file_has_its_own_line_and_work_after_a_commit_may_write(connect):
    with transaction.atomic(connect("elsewhere", "other.sqlite3").alias):
        with transaction.atomic("first"):
            transaction.on_commit(lambda: write("second", "after"), "first")
        assert notes() == ["after"]
