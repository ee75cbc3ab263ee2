"""Descriptive statistics."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Descriptive statistics")
