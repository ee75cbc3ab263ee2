"""The lasso, ridge regression and the elastic net, as in glmnet."""

from rstyle.models.glmnet import plots, predict, report, tidying  # noqa: F401
from rstyle.models.glmnet.cv import cv_glmnet
from rstyle.models.glmnet.fit import glmnet
from rstyle.models.glmnet.make_x import makeX
from rstyle.topics import declare_topic

__all__ = ["cv_glmnet", "glmnet", "makeX"]

declare_topic(
    __name__,
    "Selection and shrinkage",
    packages=["glmnet", "Matrix"],
    methods=["coef.glmnet", "predict.glmnet"],
    calls=["glmnet", "cv.glmnet"],
)
