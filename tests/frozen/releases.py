"""The frozen databases, and the checksums of the files that a release fixes for ever."""

import gzip
import hashlib
from pathlib import Path

from tests.support.site import ROOT, Site

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/thurnsite.sqlite3.gz"))
SECRET_KEY = "the-key-of-every-frozen-database-which-signs-its-stored-sign-ins"
CHECKSUMS = HERE / "released.sha256"
"""In the format of ``sha256sum``. Lines are added at a release, and never changed."""


def database_of(release):
    return gzip.decompress((HERE / release / "thurnsite.sqlite3.gz").read_bytes())


def site_with(release, folder, **options):
    """Return a site, not yet started or upgraded, whose SQLite database is as a release left it."""
    site = Site(folder, **{"PYTHONPATH": ROOT, "SECRET_KEY": SECRET_KEY, **options})
    site.data_dir.mkdir()
    (site.data_dir / "thurnsite.sqlite3").write_bytes(database_of(release))
    return site


def checksum(name):
    return hashlib.sha256((ROOT / name).read_bytes()).hexdigest()


def released_checksums():
    return dict(reversed(line.split()) for line in CHECKSUMS.read_text().splitlines())


def frozen_files():
    files = [*HERE.glob("[0-9]*/*"), *HERE.glob("addresses-*.json")]
    return {file.relative_to(ROOT).as_posix() for file in files}


def add_checksums():
    """Fix today's migrations and frozen files, and leave those fixed earlier as they are."""
    migrations = {file.relative_to(ROOT).as_posix() for file in ROOT.glob("*/migrations/0*.py")}
    new = sorted((migrations | frozen_files()) - released_checksums().keys())
    with CHECKSUMS.open("a") as file:
        file.writelines(f"{checksum(name)}  {name}\n" for name in new)
