"""Generalised additive models, as in the gam package."""

from rstyle.models.gam import predict, report, tidying  # noqa: F401
from rstyle.models.gam.fit import gam, gam_control
from rstyle.models.gam.plots import plot_Gam, plot_gam, preplot
from rstyle.topics import declare_topic

__all__ = ["gam", "gam_control", "plot_Gam", "plot_gam", "preplot"]

declare_topic(__name__, "Smoothers and additive models", packages=["gam", "akima"], calls=["gam"])
