"""Computer players: a view in, an action out.

Importing this is cheap. NumPy and the weights load when the network is first needed.
"""

import os

from .analysis import action_values, win_chances
from .levels import Level, choose

# The matrices are small: more threads would cost memory and take cores from the site.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__all__ = ["Level", "action_values", "choose", "win_chances"]
