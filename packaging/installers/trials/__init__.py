"""Each installer, used as a GM would use it."""
