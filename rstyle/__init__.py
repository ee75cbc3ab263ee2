"""Statistical modelling for people moving from R.

A line of R becomes one line of Python, and prints what R printed.
"""

from typing import TYPE_CHECKING

from rstyle.base import *
from rstyle.base.classes import *
from rstyle.datasets import *
from rstyle.distributions import *
from rstyle.errors import RError as RError
from rstyle.errors import RWarning as RWarning
from rstyle.files import *
from rstyle.format.nan import NaN as NaN
from rstyle.formulas import *
from rstyle.frames import *
from rstyle.generics import *
from rstyle.graphics import *
from rstyle.inference import *
from rstyle.inference.regression import *
from rstyle.models.anova import *
from rstyle.models.arima import *
from rstyle.models.bagging import *
from rstyle.models.caret import *
from rstyle.models.cluster import *
from rstyle.models.corrplot import *
from rstyle.models.diagnostics import *
from rstyle.models.discriminant import *
from rstyle.models.evaluation import *
from rstyle.models.fitdistr import *
from rstyle.models.gam import *
from rstyle.models.gbm import *
from rstyle.models.glm import *
from rstyle.models.glmnet import *
from rstyle.models.gls import *
from rstyle.models.hclust import *
from rstyle.models.holt_winters import *
from rstyle.models.kmeans import *
from rstyle.models.knn import *
from rstyle.models.lm import *
from rstyle.models.lm_ridge import *
from rstyle.models.lmer import *
from rstyle.models.loess import *
from rstyle.models.loglin import *
from rstyle.models.lqs import *
from rstyle.models.multinom import *
from rstyle.models.naive_bayes import *
from rstyle.models.negative_binomial import *
from rstyle.models.nls import *
from rstyle.models.nnet import *
from rstyle.models.pls import *
from rstyle.models.polr import *
from rstyle.models.prcomp import *
from rstyle.models.random_forest import *
from rstyle.models.regression_plots import *
from rstyle.models.regsubsets import *
from rstyle.models.resampling import *
from rstyle.models.rlm import *
from rstyle.models.roc import *
from rstyle.models.rpart import *
from rstyle.models.rq import *
from rstyle.models.smooth_spline import *
from rstyle.models.stepwise import *
from rstyle.models.stl import *
from rstyle.models.survival import *
from rstyle.models.svm import *
from rstyle.models.tree import *
from rstyle.objects import NA as NA
from rstyle.objects import Factor as Factor
from rstyle.objects import Frame as Frame
from rstyle.objects import Matrix as Matrix
from rstyle.objects import RList as RList
from rstyle.objects import Table as Table
from rstyle.objects import Vector as Vector
from rstyle.objects import r as r
from rstyle.optimisation import *
from rstyle.porter import *
from rstyle.smoothing import *
from rstyle.topics import declare_topic as _declare_topic

_declare_topic(__name__, "Errors and ports")


def load_ipython_extension(shell: object) -> None:
    """What `%load_ext rstyle` runs."""
    from rstyle.notebook import extension

    extension.load_ipython_extension(shell)


# Type checkers cannot read a computed `__all__`; without one they follow the imports above.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from rstyle.alternatives import missing_name

        raise missing_name(name, __all__)

    __all__ = sorted(
        name
        for name, value in globals().items()
        if not name.startswith(("_", "TYPE_CHECKING", "load_ipython"))
        and type(value).__name__ != "module"
    )
