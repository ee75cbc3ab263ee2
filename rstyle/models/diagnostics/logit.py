"""The logit and its inverse, as in boot, car and faraway."""

from rstyle.distributions import plogis, qlogis
from rstyle.objects import Matrix, Vector
from rstyle.typing import MatrixLike


def logit(p: MatrixLike) -> Vector | Matrix | float:
    """The log of the odds.

    >>> logit(c(0.5, 0.75))
    [1] 0.000000 1.098612
    """
    return qlogis(p)


def inv_logit(x: MatrixLike) -> Vector | Matrix | float:
    """The probability that has these log odds.

    >>> inv_logit(c(0, log(3)))
    [1] 0.50 0.75
    """
    return plogis(x)


ilogit = inv_logit
