"""Mathematical functions, totals and running totals."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Mathematics")
