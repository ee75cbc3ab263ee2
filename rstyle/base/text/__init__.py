"""Building, formatting, searching and printing text."""
