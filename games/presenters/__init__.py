"""A view of a game, turned into what a template shows."""
