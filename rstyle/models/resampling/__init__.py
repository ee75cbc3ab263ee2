"""The bootstrap and cross-validation."""

from rstyle.models.resampling import plot_boot  # noqa: F401  (registers a method)
from rstyle.models.resampling.boot import boot
from rstyle.models.resampling.boot_ci import boot_ci
from rstyle.models.resampling.cross_validate import cross_validate
from rstyle.models.resampling.cv_glm import cv_glm
from rstyle.topics import declare_topic

__all__ = ["boot", "boot_ci", "cross_validate", "cv_glm"]

declare_topic(__name__, "Resampling", packages=["boot"], calls=["boot", "boot.ci", "cv.glm"])
