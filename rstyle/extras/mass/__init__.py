"""MASS's smaller tools."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Extras: MASS", packages=["MASS"])
