"""lattice's common plots, drawn with base graphics."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Graphics", packages=["lattice"])
