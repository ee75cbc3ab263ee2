"""Regression diagnostics."""

__all__: list[str] = []
