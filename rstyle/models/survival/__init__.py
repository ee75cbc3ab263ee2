"""Survival curves, log-rank tests and Cox models."""

__all__: list[str] = []
