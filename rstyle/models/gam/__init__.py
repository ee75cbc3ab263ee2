"""Generalised additive models."""

__all__: list[str] = []
