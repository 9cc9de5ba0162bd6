"""The errors that the rules raise, and nothing else escapes from reading or applying."""


def gettext_noop(message: str) -> str:
    """Mark a message for extraction, so that a caller with a catalogue can translate it."""
    return message


class RulesError(ValueError):
    """``str(error)`` is one English line; `message` and `details` allow a translated one."""

    def __init__(self, message: str, /, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.details = details

    def __str__(self) -> str:
        return self.message % self.details


class MalformedAction(RulesError):
    """The text is not an action in any position."""


class IllegalAction(RulesError):
    """The action is well formed, but the rules forbid it in this position."""


class MalformedView(RulesError):
    """The data is not a view."""


class BadRecord(RulesError):
    """A record cannot be read or replayed. Where one action is at fault, see `BadRecordAction`."""


class BadRecordAction(BadRecord):
    """The action with this `number`, counted from 1, is at fault, for the reason in `cause`."""

    def __init__(self, number: int, cause: RulesError) -> None:
        super().__init__(gettext_noop("Action %(number)s: %(cause)s"), number=number, cause=cause)
        self.number = number
        self.cause = cause

    def __reduce__(self) -> tuple[object, ...]:
        """Tell pickle how to rebuild this error.

        The default would pass only the message, and so break a pool of processes.
        """
        return type(self), (self.number, self.cause)


def quoted(value: object) -> str:
    """Make a short, single-line excerpt of untrusted input, fit for a message."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[:41])
    return text if len(text) <= 40 else text[:40] + "…"
