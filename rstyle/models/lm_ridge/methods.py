"""The coefficients, predictions, plot and tables of ridge regressions."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import wrong_type
from rstyle.format.numbers import format_number
from rstyle.generics import augment, coef, glance, plot, predict, tidy
from rstyle.graphics import matplot
from rstyle.graphics.charts.plot_default import with_defaults
from rstyle.models.core.tidying import augment_fitted, one_row
from rstyle.models.lm_ridge.lm_ridge import RidgeFit
from rstyle.objects import Matrix, Vector, report
from rstyle.typing import DataLike


@coef.register
def _coef(object: RidgeFit) -> Vector | Matrix:
    """In the data's own units, with a row for each penalty. As in R, the intercept has no name."""
    names = [""] * object.Inter + list(object.training.names[object.Inter :])
    return Matrix(object.beta.T, dimnames=[object.GCV.names, names]).r[:, :]


@report.register
def _report(x: RidgeFit, digits: int | None = None) -> str:
    return report(coef(x), digits)


@predict.register
def _predict(object: RidgeFit, newdata: DataLike | None = None) -> Vector | Matrix:
    """The fitted values, with a column for each penalty if there are several."""
    cases = object.training.cases(newdata)
    values = object.predictions(cases)
    return cases.per_row(values if len(object.GCV) > 1 else values[:, 0], object.GCV.names)


@plot.register
def _plot(x: RidgeFit, **pars: Any) -> None:
    """The scaled coefficients against the penalty."""
    matplot(
        x.lambda_, x.scaled.T, **with_defaults(pars, type="l", xlab="x$lambda", ylab="t(x$coef)")
    )


@tidy.register
def _tidy(x: RidgeFit) -> pd.DataFrame:
    """A row for each scaled coefficient at each penalty."""
    rows = pd.MultiIndex.from_product([x.lambda_.values, x.scales.names], names=["lambda", "term"])
    columns = {
        "GCV": np.repeat(x.GCV.values, len(x.scales)),
        "estimate": x.scaled.T.ravel(),
        "scale": np.tile(x.scales.values, len(x.GCV)),
    }
    return pd.DataFrame(columns, rows).reset_index()


@glance.register
def _glance(x: RidgeFit) -> pd.DataFrame:
    """The three choices of penalty that MASS's `select` prints."""
    return one_row(kHKB=x.kHKB, kLW=x.kLW, lambdaGCV=x.lambda_.values[x.GCV.values.argmin()])


def select_ridgelm(obj: RidgeFit) -> None:
    """MASS's `select`: print three choices of the penalty. dplyr's has the short name.

    >>> select_ridgelm(lm_ridge("mpg ~ .", data("mtcars"), lambda_=seq(0, 20)))
    modified HKB estimator is 2.58585
    modified L-W estimator is 1.837435
    smallest value of GCV  at 15
    """
    if not isinstance(obj, RidgeFit):
        raise wrong_type(obj, "obj", "a fit from lm_ridge")
    titles = "modified HKB estimator is", "modified L-W estimator is", "smallest value of GCV  at"
    for title, value in zip(titles, _glance(obj).iloc[0]):
        print(title, format_number(value), "")


augment.register(RidgeFit, augment_fitted)
