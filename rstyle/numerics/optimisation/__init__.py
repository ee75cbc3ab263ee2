"""Minimisers that take the steps that R takes, and so stop where R stops."""
