"""The mail channel: composing a mail, and handing it to a server."""
