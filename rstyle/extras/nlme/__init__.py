"""nlme's mixed models, and its regressions by group."""

from rstyle.extras.nlme import anova, effects, report  # noqa: F401
from rstyle.topics import declare_topic

declare_topic(__name__, "Extras: nlme", packages=["nlme"])
