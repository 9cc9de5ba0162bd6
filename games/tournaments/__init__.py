"""Leagues and cups: their schedules, standings and seasons."""
