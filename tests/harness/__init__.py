"""Compares rstyle with R, from recorded cases or live. See `python -m tests.harness --help`."""
