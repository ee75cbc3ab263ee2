"""Medoids, silhouettes and the gap statistic."""

__all__: list[str] = []
