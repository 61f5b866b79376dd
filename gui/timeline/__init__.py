"""The round, from top to bottom of the clock."""
