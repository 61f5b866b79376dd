"""One class for each thing that the mouse can be doing."""
