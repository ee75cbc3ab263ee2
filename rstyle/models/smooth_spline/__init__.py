"""Smoothing splines."""

__all__: list[str] = []
