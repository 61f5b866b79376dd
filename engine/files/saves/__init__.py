"""A saved battle: one SQLite file of results, never of instructions."""
