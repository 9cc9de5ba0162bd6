"""Finished games: lists, profiles, statistics, spreadsheets and uploads."""
