"""Corrections for testing many hypotheses."""
