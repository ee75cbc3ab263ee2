"""Runs a script in R and its port in Python, and compares what each statement prints."""
