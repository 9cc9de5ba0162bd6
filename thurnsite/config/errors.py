class BadSetting(Exception):
    """One line that names the setting and the cause. It never quotes a password."""
