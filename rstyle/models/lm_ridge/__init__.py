"""Ridge regression, as in MASS."""

from rstyle.models.lm_ridge import methods  # noqa: F401
from rstyle.models.lm_ridge.lm_ridge import lm_ridge
from rstyle.topics import declare_topic

__all__ = ["lm_ridge"]

declare_topic(__name__, "Linear and generalised linear models", packages=["MASS"])
