"""The push channel: Web Push to the browsers and phones on which a player has turned it on."""
