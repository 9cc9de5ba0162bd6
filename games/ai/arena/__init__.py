"""Bots played against each other."""
