"""Battleyard's entry point. Only the commands, files and JSON of docs/files.md are public."""

import sys
from pathlib import Path


def main() -> int:
    # In a wheel, `engine`, `gui` and `assets` lie inside this package, so that those names stay out of site-packages.
    sys.path.insert(0, str(Path(__file__).parent))
    from battleyard.commands import run

    return run(sys.argv[1:])
