"""A backup is a zip file: the database as SQLite, the generated key and ``settings.env``."""

import os
import tempfile
import zipfile
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from thurnsite.config.choices import SETTINGS_FILE
from thurnsite.config.folder import KEY_FILE, make_private

from . import copying

DATABASE_FILE = "thurnsite.sqlite3"


def back_up(label: str, place: str | None = None) -> Path:
    """Write a backup of the site.

    The file appears whole or not at all, and only its owner can read it.

    `place` is a new file, or a folder in which the file is named by the label and the time.
    """
    path = Path(place) if place else settings.DATA_DIR / "backups"
    try:
        if not place or place.endswith(("/", os.sep)) or path.is_dir():
            path = _new_file_in(path, label)
        elif path.exists():
            raise CommandError(f"{path} exists already. Name a new file.")
        make_private(path.parent)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
            _pack(Path(scratch)).replace(path)
    except OSError as error:
        raise CommandError(f"The backup {path} cannot be written: {error.strerror}.") from None
    return path


def _new_file_in(folder: Path, label: str) -> Path:
    stem = f"{label}-{timezone.now():%Y-%m-%d-%H%M%S}"
    names = (f"{stem}-{number}.zip" if number > 1 else f"{stem}.zip" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def _pack(scratch: Path) -> Path:
    copying.snapshot(connection, scratch / DATABASE_FILE)
    draft = scratch / "backup.zip"
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(scratch / DATABASE_FILE, DATABASE_FILE)
            for name in (KEY_FILE, SETTINGS_FILE):
                if (settings.DATA_DIR / name).exists():
                    archive.write(settings.DATA_DIR / name, name)
        file.flush()
        os.fsync(file.fileno())
    return draft
