"""Searches for the best subsets of a regression's columns.

Each takes the triangle of `[X y]`, in which a pivot below `TINY_PIVOT` marks a column that
depends on earlier ones, and gives subsets as tuples of columns.
"""

TINY_PIVOT = 1e-9
