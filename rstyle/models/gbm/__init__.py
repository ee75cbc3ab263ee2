"""Gradient boosting."""

__all__: list[str] = []
