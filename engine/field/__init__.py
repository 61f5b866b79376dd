"""Geometry, walls and terrain, sight and routes. Lengths are yards; x runs right and y down."""
