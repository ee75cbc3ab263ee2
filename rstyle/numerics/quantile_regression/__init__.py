"""Quantile regression on bare arrays."""
