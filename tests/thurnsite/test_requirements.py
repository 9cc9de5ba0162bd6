import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.site import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pins(name):
    lines = [line for line in (ROOT / name).read_text().splitlines() if not line.startswith("#")]
    return {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines)}


@pytest.mark.parametrize(
    ("name", "declared"),
    [
        ("requirements.txt", PROJECT["dependencies"]),
        ("requirements-dev.txt", PROJECT["optional-dependencies"]["dev"]),
    ],
)
def test_the_pins_satisfy_what_is_declared(name, declared):
    pinned = pins(name)
    unmet = [r for r in map(Requirement, declared) if pinned.get(r.name, "0") not in r.specifier]
    assert not unmet + [r for r in map(Requirement, declared) if r.name not in pinned], (
        "scripts/pin"
    )


def test_the_tests_run_on_the_versions_that_hosts_get():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()
