"""The players' window, and the GM's means of running it."""
