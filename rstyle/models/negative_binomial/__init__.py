"""Negative binomial regression."""

from rstyle.models.negative_binomial import methods  # noqa: F401
from rstyle.models.negative_binomial.family import negative_binomial
from rstyle.models.negative_binomial.glm_nb import glm_nb
from rstyle.topics import declare_topic

__all__ = ["glm_nb", "negative_binomial"]

declare_topic(__name__, "Linear and generalised linear models", packages=["MASS"], calls=["glm.nb"])
