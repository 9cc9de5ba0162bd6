"""Private sketches of routes on the map. They use the rules and the player's view, and no AI."""
