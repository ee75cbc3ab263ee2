"""Medoids, silhouettes and the gap statistic, on bare arrays."""
