"""Learning from a game: replays, branches, reviews and hints."""
