"""The rules, the map and the files. No Qt."""
