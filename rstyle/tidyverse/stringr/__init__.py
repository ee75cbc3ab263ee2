"""The commonest of stringr's functions, on base R's patterns. NA stays NA."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: stringr", packages=["stringr"])
