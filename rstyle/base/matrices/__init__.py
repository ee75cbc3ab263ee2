"""Matrices, their margins and their algebra."""
