"""Minima, roots and integrals of a function."""

__all__: list[str] = []
