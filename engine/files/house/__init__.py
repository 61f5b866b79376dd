"""The GM's corrections to the tables of any rule set. Nothing here knows one game from another."""
