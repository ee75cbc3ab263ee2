"""Generalised linear models."""

__all__: list[str] = []
