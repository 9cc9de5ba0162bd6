"""The real settings, on a data folder that lasts for one run.

``TEST_DATABASE_URL`` runs the suite on PostgreSQL. No other setting of the shell's gets in.
"""

import atexit
import os
import shutil
import tempfile

from thurnsite.config.choices import READERS

for _name in READERS:
    os.environ.pop(_name, None)
# In the environment, so that the commands which tests start keep out of the checkout too.
os.environ["DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="thurnsite-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from thurnsite.settings import *  # noqa: E402, F403
from thurnsite.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL"):
    # A file, since a database in memory has neither SQLite's real locks nor its log.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
