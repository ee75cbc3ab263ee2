"""psych's correlations, components and moments."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Extras: psych", packages=["psych"])
