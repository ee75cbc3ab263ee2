"""tidyr's functions for reshaping and cleaning."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: tidyr", packages=["tidyr"])
