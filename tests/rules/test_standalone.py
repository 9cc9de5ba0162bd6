import re
import subprocess
import sys
from pathlib import Path


def test_the_documented_example_runs_with_the_standard_library_alone():
    page = Path("docs/rules-library.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    run = subprocess.run([sys.executable, "-S", "-c", example], capture_output=True, text=True)
    assert run.stderr == ""
    assert re.match(r"Seat \d wins with -?\d+\n\[\d, \d, \d\]\n", run.stdout)
