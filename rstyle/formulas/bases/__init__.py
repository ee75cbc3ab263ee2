"""Columns that span polynomials and splines."""
