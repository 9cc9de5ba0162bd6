"""Backups that were unpacked and zipped again. Whole restores are in tests/services."""

import zipfile

import pytest
from django.core.management import CommandError

from thurnsite.data.restoring import unpack

SAVED = {"thurnsite.sqlite3": "rows", "secret-key": "key", "settings.env": "SIGNUP=closed"}


@pytest.fixture
def unpacked(tmp_path):
    def zip_and_unpack(entries):
        with zipfile.ZipFile(tmp_path / "again.zip", "w") as archive:
            for name, content in entries.items():
                archive.writestr(name, content)
        (scratch := tmp_path / "scratch").mkdir()
        unpack(tmp_path / "again.zip", scratch)
        return {file.name: file.read_text() for file in scratch.iterdir()}

    return zip_and_unpack


def inside(folder):
    return {folder + name: content for name, content in SAVED.items()}


@pytest.mark.parametrize("folder", ["", "./", "site 2027/", "home/Jörg/site/", "site\\", "../"])
def test_a_backup_is_found_in_any_folder_of_its_zip(unpacked, folder):
    litter = {"__MACOSX/site/._thurnsite.sqlite3": "", "other/secret-key": "no", ".DS_Store": ""}
    assert unpacked(inside(folder) | litter) == SAVED


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (inside("monday/") | inside("tuesday/"), "holds 2 backups"),
        ({"site/monday.zip": ""}, "Unpack it, and restore monday.zip"),
        ({"holiday.jpg": ""}, "holds no thurnsite.sqlite3"),
        (inside("data/") | {"data/thurnsite.sqlite3-wal": "moves"}, "database that was in use"),
    ],
)
def test_a_zip_that_is_not_one_backup_is_told_from_a_damaged_one(unpacked, entries, cause):
    with pytest.raises(CommandError, match=cause):
        unpacked(entries)


def test_a_backup_that_is_still_unpacked_is_told_so(tmp_path):
    with pytest.raises(CommandError, match="zip the folder"):
        unpack(tmp_path, tmp_path)
