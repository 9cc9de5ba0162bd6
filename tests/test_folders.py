from pathlib import Path

from tests.support.site import ROOT

TESTS = ROOT / "tests"
NOT_MIRRORED = ("frozen", "services", "support")


def has_source(folder):
    """``tests/`` and ``tests/browser/`` stand for ``games/``, its static files and the root."""
    if folder.is_relative_to("browser"):
        folder = folder.relative_to("browser")
    return any((ROOT / top / folder).is_dir() for top in ("games", "games/static", "."))


def test_each_folder_of_tests_is_named_for_a_folder_of_the_source():
    folders = {file.parent.relative_to(TESTS) for file in TESTS.glob("*/**/test_*.py")}
    assert Path("browser/table") in folders
    assert Path("browser") not in folders
    assert not {f for f in folders if f.parts[0] not in NOT_MIRRORED and not has_source(f)}
