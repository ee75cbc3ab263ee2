"""Dates, times and their differences."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Dates and times", methods=["format.Date", "seq.Date"])
