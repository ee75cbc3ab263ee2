"""Colours: their names, their making, and palettes."""
