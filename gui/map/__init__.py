"""The canvas, what is drawn on it, and one class for each mouse tool."""
