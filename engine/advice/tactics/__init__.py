"""How each game's orders serve the autopilot's aims."""
