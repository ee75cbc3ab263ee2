"""Cubic smoothing splines."""

from rstyle.models.smooth_spline import methods, tidying  # noqa: F401
from rstyle.models.smooth_spline.fit import smooth_spline
from rstyle.topics import declare_topic

__all__ = ["smooth_spline"]

declare_topic(__name__, "Smoothers and additive models", calls=["smooth.spline"])
