"""Puzzles: positions with a clearly best line, their pages, and the miner that finds them."""
