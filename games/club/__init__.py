"""What makes the site one club’s own: its look and pages, and who gets in."""
