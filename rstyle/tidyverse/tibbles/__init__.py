"""The tibble: its class, its constructors and its printout."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: tibble", packages=["tibble"])
