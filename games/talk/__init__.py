"""A table's chat, and each player's private notes."""
