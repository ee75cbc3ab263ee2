"""purrr: functions over the elements of lists."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: purrr", packages=["purrr"])
