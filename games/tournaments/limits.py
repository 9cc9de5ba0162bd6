"""How large a tournament may be."""

MOST_ENTRANTS = {"league": 1000, "cup": 256}
LARGEST_GROUP = 16
MOST_POINTS = 1000
LONGEST_TITLE = 50
LONGEST_ABOUT = 2000
