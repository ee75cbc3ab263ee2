"""Building, formatting, searching and printing text."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Text and printing")
