"""R's mathematical labels, drawn by matplotlib's mathtext."""
