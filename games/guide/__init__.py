"""The pages on the rules and on strategy."""
