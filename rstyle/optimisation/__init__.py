"""Minima, zeros and integrals of the user's own functions."""

from rstyle.optimisation.integrate import integrate
from rstyle.optimisation.optim import optim, optimHess
from rstyle.optimisation.optimize import optimise, optimize
from rstyle.optimisation.uniroot import uniroot
from rstyle.topics import declare_topic

__all__ = ["integrate", "optim", "optimHess", "optimise", "optimize", "uniroot"]

declare_topic(__name__, "Optimisation")
