"""The tutorial: short lessons on the practice table, which store no game."""
