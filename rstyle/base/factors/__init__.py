"""Making factors and changing their levels."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Factors")
