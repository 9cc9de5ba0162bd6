"""The few settings that a host chooses: reading them, checking them, and what they imply."""
