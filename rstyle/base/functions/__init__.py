"""Functions that call other functions: the apply family and its kin."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Applying functions")
