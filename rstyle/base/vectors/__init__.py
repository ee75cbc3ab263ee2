"""Making, ordering, searching, converting and naming vectors."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Vectors", methods=["rev.default", "sort.default", "summary.default"])
