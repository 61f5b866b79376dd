"""Carrying out orders: one at a time, from a script, or at the command line."""
