"""Computer players: a view in, an action out.

Importing this is cheap. NumPy and the weights load when a stronger level than `easy` first thinks.
"""

from .levels import Level, choose

__all__ = ["Level", "choose"]
