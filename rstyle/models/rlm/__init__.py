"""Robust linear models."""

from rstyle.models.rlm import report, tidying  # noqa: F401
from rstyle.models.rlm.psi import psi_bisquare, psi_hampel, psi_huber
from rstyle.models.rlm.rlm import rlm
from rstyle.topics import declare_topic

__all__ = ["psi_bisquare", "psi_hampel", "psi_huber", "rlm"]

declare_topic(__name__, "Linear and generalised linear models", packages=["MASS"], calls=["rlm"])
