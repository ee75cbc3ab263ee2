"""Ridge regression, as in MASS."""

from rstyle.models.lm_ridge.lm_ridge import lm_ridge
from rstyle.models.lm_ridge.methods import select_ridgelm
from rstyle.topics import declare_topic

__all__ = ["lm_ridge", "select_ridgelm"]

declare_topic(__name__, "Linear and generalised linear models", packages=["MASS"])
