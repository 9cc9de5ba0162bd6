"""Each level against the one below, one network against another, and the cost in memory."""

import json
import subprocess
import sys
from pathlib import Path

from ..arena.match import Match
from ..arena.report import rate, summary, with_progress
from ..network import WEIGHTS, Network, shipped

_PLAY_AND_WEIGH = """
import json, resource
import games.rules

def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

before = peak()
from games.ai.arena.match import Match
list(Match(("hard",) * 4, games=4).play(jobs=1))
print(json.dumps(peak() - before))
"""


def levels(games: int, seed: int) -> str:
    matches = (Match(pair, games, seed) for pair in (("hard", "normal"), ("normal", "easy")))
    return "\n\n".join(summary(m, list(with_progress(m.play(), games))) for m in matches)


def duel(games: int, seed: int, other: Path) -> str:
    """Play the shipped network against another, both with the quick search of self-play."""
    from ..training import selfplay

    deals = -(-games // 2)
    wins = selfplay.duel(shipped(), Network.load(other), deals, abs(seed))
    share, interval = rate(wins, 2 * deals)
    return f"The shipped network wins {share} of {2 * deals} games ({interval})."


def memory() -> str:
    """Measure in a new process, as the growth of its peak over four four-seat games."""
    # A child inherits its parent's peak, so the measured process is a small one's child.
    launch = (
        "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]], check=True)"
    )
    command = [sys.executable, "-c", launch, _PLAY_AND_WEIGH]
    growth = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))
    added = growth * (1 if sys.platform == "darwin" else 1024)
    return f"Memory added: {added / 1e6:.1f} MB. Weights: {WEIGHTS.stat().st_size / 1e6:.2f} MB."
