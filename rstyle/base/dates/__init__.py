"""Dates, times and their differences."""
