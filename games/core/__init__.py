"""A game's life: its table, its moves, its clocks and its result."""
