"""What organisers may do with games: open tables for others, and make rulings."""
