"""Neural networks with one hidden layer."""

from rstyle.models.nnet import methods, tidying  # noqa: F401
from rstyle.models.nnet.fit import class_ind, nnet, which_is_max
from rstyle.topics import declare_topic

__all__ = ["class_ind", "nnet", "which_is_max"]

declare_topic(__name__, "Neural networks", packages=["nnet"], calls=["nnet"])
