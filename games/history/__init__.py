"""Games after the fact: lists, figures, replays, reviews, branches and uploads."""
