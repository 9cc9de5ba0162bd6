import re
import subprocess
import sys
from pathlib import Path

import pytest

from games import ai, rules


def test_the_documented_example_runs_with_the_standard_library_alone():
    page = Path("docs/rules-library.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    run = subprocess.run([sys.executable, "-S", "-c", example], capture_output=True, text=True)
    assert run.stderr == ""
    assert re.match(r"Seat \d wins with -?\d+\n\[\d, \d, \d\]\n", run.stdout)


@pytest.mark.parametrize(("package", "page"), [(rules, "rules-library"), (ai, "ai")])
def test_every_public_name_is_documented(package, page):
    text = Path(f"docs/{page}.md").read_text(encoding="utf-8")
    code = " ".join(re.findall(r"`+([^`]+)`+", text))
    assert set(package.__all__) <= set(re.findall(r"\w+", code))
