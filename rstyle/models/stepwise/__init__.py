"""Adding and dropping terms."""

from rstyle.models.stepwise.add1_drop1 import add1, drop1
from rstyle.models.stepwise.dropterm import addterm, dropterm
from rstyle.models.stepwise.extract_aic import extractAIC
from rstyle.models.stepwise.step import step, stepAIC
from rstyle.topics import declare_topic

__all__ = ["add1", "addterm", "drop1", "dropterm", "extractAIC", "step", "stepAIC"]

declare_topic(__name__, "Stepwise selection", packages=["MASS"])
