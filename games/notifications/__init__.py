"""Who is told what and when. Each channel that delivers notices is a package here."""
