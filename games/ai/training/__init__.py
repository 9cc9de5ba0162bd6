"""Training by self-play. It needs numba (the `train` extra), and the site never imports it."""
