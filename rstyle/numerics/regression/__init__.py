"""Least squares and iteratively reweighted least squares on plain arrays."""
