"""Charts. pyqtgraph is slow to load, so nothing imports these before the first paint."""
