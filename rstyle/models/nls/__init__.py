"""Nonlinear least squares."""

__all__: list[str] = []
