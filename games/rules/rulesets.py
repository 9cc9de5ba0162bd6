"""The two rule sets."""

from enum import StrEnum


class RuleSet(StrEnum):
    """They differ in restarting, the route tile, the all-provinces tile and ties."""

    STANDARD = "standard"
    FIRST_EDITION = "first-edition"
