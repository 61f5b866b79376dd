"""The parts of tests/benchmark.py. docs/speed.md gives the method."""
