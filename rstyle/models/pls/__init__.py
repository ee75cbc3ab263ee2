"""Regression on principal components, and partial least squares, as in pls."""

from rstyle.models.pls import predict, report, tidying  # noqa: F401
from rstyle.models.pls.fit import pcr, plsr
from rstyle.models.pls.loadings import explvar, loadings, scores
from rstyle.models.pls.msep import MSEP, R2, RMSEP
from rstyle.models.pls.plots import coefplot, loadingplot, predplot, scoreplot, validationplot
from rstyle.models.pls.select_ncomp import selectNcomp
from rstyle.topics import declare_topic

__all__ = [
    "MSEP",
    "R2",
    "RMSEP",
    "coefplot",
    "explvar",
    "loadingplot",
    "loadings",
    "pcr",
    "plsr",
    "predplot",
    "scoreplot",
    "scores",
    "selectNcomp",
    "validationplot",
]

declare_topic(__name__, "Selection and shrinkage", packages=["pls"], calls=["pcr", "plsr"])
