"""Wound levels: each wound is judged alone, by where it falls and how deep it is (F17, F18)."""
