"""The page of a game that has started."""
