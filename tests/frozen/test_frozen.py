"""Each folder here holds a database as a release left it. They are never edited."""

import gzip
from pathlib import Path

import pytest

from tests.frozen.freeze import SECRET_KEY
from tests.support.site import ROOT, Site

DATABASES = sorted(Path(__file__).parent.glob("*/*.sqlite3.gz"))


def test_the_first_release_is_frozen():
    assert DATABASES[0].parent.name == "1.0.0"


@pytest.mark.slow
@pytest.mark.parametrize("frozen", DATABASES, ids=lambda path: path.parent.name)
def test_a_frozen_database_migrates_opens_and_plays_on(tmp_path, frozen):
    site = Site(tmp_path, PYTHONPATH=ROOT, SECRET_KEY=SECRET_KEY)
    site.data_dir.mkdir()
    (site.data_dir / frozen.stem).write_bytes(gzip.decompress(frozen.read_bytes()))
    site.shell(f"from tests.frozen.thawing import thaw; thaw({str(frozen.parent)!r})")
    site.manage("verify")
    assert "A letter" in [mail["Subject"] for mail in site.saved_mail()]
