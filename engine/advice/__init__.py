"""Exact odds, the autopilot and the forecast."""
