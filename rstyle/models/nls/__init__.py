"""Nonlinear least squares."""

from rstyle.models.nls import methods, report, tidying  # noqa: F401
from rstyle.models.nls.derivative import D
from rstyle.models.nls.fit import nls, nls_control
from rstyle.models.nls.self_start import SSasymp, SSmicmen
from rstyle.topics import declare_topic

__all__ = ["D", "SSasymp", "SSmicmen", "nls", "nls_control"]

declare_topic(__name__, "Nonlinear least squares", calls=["nls"])
