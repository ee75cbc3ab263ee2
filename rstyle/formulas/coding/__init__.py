"""How a factor becomes columns."""
