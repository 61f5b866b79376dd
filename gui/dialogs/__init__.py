"""Forms, and the dialog that unfolds as the dice come in."""
