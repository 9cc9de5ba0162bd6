"""What every feature may use: errors, names, sentences, paging and who may see a game."""
