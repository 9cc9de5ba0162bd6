import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.site import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

pytestmark = pytest.mark.parametrize("python", ["3.11", "3.15"])


def needed(lines, python):
    versions = {"python_version": python, "python_full_version": f"{python}.0"}
    return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(versions)]


def pins(name, python):
    lines = [line for line in (ROOT / name).read_text().splitlines() if not line.startswith("#")]
    return {pin.name: next(iter(pin.specifier)).version for pin in needed(lines, python)}


@pytest.mark.parametrize(
    ("name", "declared"),
    [
        ("requirements.txt", PROJECT["dependencies"]),
        ("requirements-dev.txt", PROJECT["optional-dependencies"]["dev"]),
    ],
)
def test_the_pins_satisfy_what_is_declared(name, declared, python):
    pinned, wanted = pins(name, python), needed(declared, python)
    unmet = [r for r in wanted if r.name not in pinned or pinned[r.name] not in r.specifier]
    assert not unmet, "scripts/pin"


def test_the_tests_run_on_the_versions_that_hosts_get(python):
    assert pins("requirements.txt", python).items() <= pins("requirements-dev.txt", python).items()
