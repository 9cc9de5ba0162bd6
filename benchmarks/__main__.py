import argparse
import os
import platform
import secrets
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import django

from thurnsite.config.choices import READERS

from .report import Row, print_table

PARTS = ("scale", "moves", "load")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure the site.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all")
    parser.add_argument("--seconds", type=int, default=120, help="of load; more makes it a soak")
    parser.add_argument("--small", action="store_true", help="try it out, at a fiftieth the size")
    parser.add_argument(
        "--against",
        type=lambda path: Path(path).resolve(),
        metavar="CHECKOUT",
        help="also time the moves against another checkout's, of 1.0.0 or later",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    if options.seconds < 5:
        parser.error("--seconds must be at least 5")
    parts = options.parts or PARTS
    if options.against and "moves" not in parts:
        parser.error("--against compares the part 'moves', so name that too")
    if options.against and not (options.against / "benchmarks" / "stage.py").is_file():
        parser.error(f"{options.against} is not a checkout of this project")
    with tempfile.TemporaryDirectory(prefix="thurnsite-benchmark-") as folder:
        _set_up_django(Path(folder))
        rows = list(_measure(parts, options.seconds, options.small, options.against))
    print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}\n")
    print_table(rows)


def _set_up_django(folder: Path) -> None:
    """This process fills and reads the database that the server under test uses."""
    for name in READERS:
        os.environ.pop(name, None)
    os.environ["DATA_DIR"] = str(folder / "data")
    os.environ["SECRET_KEY"] = secrets.token_urlsafe(50)
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    django.setup()


def _measure(
    parts: tuple[str, ...], seconds: int, small: bool, against: Path | None
) -> Iterator[Row]:
    from django.core.management import call_command

    from . import comparison, load, moves, scale

    call_command("migrate", verbosity=0)
    if "scale" in parts:
        yield from scale.measure(games=100, rounds=2) if small else scale.measure()
    if "moves" in parts:
        yield from moves.measure(games=1, pairs=1) if small else moves.measure()
    if against:
        yield from comparison.measure(against, games=1 if small else 4)
    if "load" in parts:
        yield from load.measure(seconds, 10, 1, rate=4) if small else load.measure(seconds)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
