"""The picture that chat programs show beside a link to a finished public game."""
