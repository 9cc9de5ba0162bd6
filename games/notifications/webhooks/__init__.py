"""The webhook channel: Discord, Slack, ntfy and plain JSON, for a user, a table or a group."""
