"""Fighters from stat blocks and spreadsheets. What cannot be read for certain is refused, never guessed."""
