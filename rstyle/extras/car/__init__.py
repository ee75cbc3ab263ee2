"""car's helpers for data and for coefficients."""

from rstyle.topics import declare_topic

declare_topic(
    __name__, "Extras: car", packages=["car"], invisible=["compareCoefs", "confidenceEllipse"]
)
