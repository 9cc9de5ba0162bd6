class GiveUp(Exception):
    """Trying again would not help. The work is kept as failed, for the admin."""
