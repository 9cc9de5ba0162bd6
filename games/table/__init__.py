"""The table page: the board, and all that a seated player is offered and told."""
