"""Why one line of play is better than another, worked out by the rules from one seat's view.

It needs no network and no Django. `games.study.reason_words` puts a reason into words.
"""

from .reason import Difference, Reason, Subject
from .upshot import foresee, foreseen, knowable
from .weighing import explain

__all__ = ["Difference", "Reason", "Subject", "explain", "foresee", "foreseen", "knowable"]
