"""Why the site refuses a request. ``str(error)`` is a sentence in the active language."""


class Refused(Exception):
    """The request changed nothing."""


class Stale(Refused):
    """The game has changed since the version that the request was made for."""


class NotYours(Refused):
    """The seat, the turn or the table is somebody else's, or the visitor may not do this."""


class Conflict(Refused):
    """The table is not in a state for this: it is full, or has started or ended."""


class Invalid(Refused):
    """The request is malformed, or against the rules."""


class TooOften(Refused):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after
