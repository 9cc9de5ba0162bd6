"""Freezes a small database of this release: ``python -m tests.frozen.freeze``.

Run it once for each release that changes what is stored. It never touches an earlier one.
It also writes down the checksums of that database and of the release's migrations.
"""

import gzip
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.frozen.releases import SECRET_KEY, add_checksums
from tests.support.site import ROOT, Site
from thurnsite import __version__


def freeze(target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, PYTHONPATH=ROOT, SECRET_KEY=SECRET_KEY)
        site.manage("migrate")
        site.shell(f"from tests.frozen.filling import fill; fill({str(target)!r})")
        (database,) = site.data_dir.glob("*.sqlite3")
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", [f"{folder}/copy"])
        packed = gzip.compress(Path(folder, "copy").read_bytes(), mtime=0)
    (target / f"{database.name}.gz").write_bytes(packed)


if __name__ == "__main__":
    freeze(Path(__file__).with_name(__version__))
    add_checksums()
