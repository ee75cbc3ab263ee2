"""Matrices, their margins and their algebra."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Matrices", methods=["scale.default", "solve.qr", "t.default"])
