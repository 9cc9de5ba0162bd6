"""Mail: what goes to whom and when, what it says, and handing it to a server."""
