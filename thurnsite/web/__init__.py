"""What every request passes through, whichever page it is for."""
