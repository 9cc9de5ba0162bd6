"""Finding and opening games: My games, open tables and the waiting room."""
