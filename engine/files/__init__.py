"""Reading what users and the program keep on disk."""
