"""What the site remembers in its data folder. The folder is made when it is first needed."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

KEY_FILE = "secret-key"
_ADDRESS_FILE = "last-address"


def make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def generated_key(folder: Path) -> str:
    path = folder / KEY_FILE
    if not path.exists():
        make_private(folder)
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50) + "\n")
            draft.flush()
            os.fsync(draft.fileno())
        _publish_once(Path(draft.name), path)
    return path.read_text().strip()


def _publish_once(draft: Path, path: Path) -> None:
    """Of processes that start together, the first wins, and none sees half a file."""
    try:
        os.link(draft, path)
    except OSError:
        # Some file systems have no hard links.
        if not path.exists():
            draft.replace(path)
    draft.unlink(missing_ok=True)


def last_address(folder: Path) -> str:
    """Where `serve` last listened, so that the links which other commands print lead there."""
    with suppress(OSError, UnicodeError):
        return (folder / _ADDRESS_FILE).read_text().strip()
    return ""


def remember_address(folder: Path, site_url: str) -> None:
    if last_address(folder) != site_url:
        with suppress(OSError):
            (folder / _ADDRESS_FILE).write_text(site_url + "\n")
