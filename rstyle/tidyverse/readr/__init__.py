"""readr's readers and writers, on the parser that base R's use."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: readr", packages=["readr"])
