"""Two-way tables with fixed margins."""
