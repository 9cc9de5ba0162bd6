import subprocess
import sys

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.release


def test_the_benchmark_runs_and_its_sizes_and_load_are_sound():
    """Times are for the benchmark's reader to judge, never for a test."""
    command = [sys.executable, "-m", "benchmarks", "--small", "--seconds", "5"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    untimed = [row for row in done.stdout.splitlines() if "bytes sent" in row or "errors" in row]
    assert [row.endswith("| yes |") for row in untimed] == [True] * 3, done.stdout
