"""A discriminant analysis as plain DataFrames."""

from collections.abc import Sized

import pandas as pd

from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.core.tidying import augmented, class_columns, named_columns, one_row, plain_frame
from rstyle.models.discriminant.result import DiscriminantFit
from rstyle.objects import Matrix
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: DiscriminantFit) -> pd.DataFrame:
    """A row for each class: its prior, its count and its mean of each predictor."""
    classes = pd.DataFrame({"class": x.groups, "prior": x.prior.values, "n": x.counts.values})
    means = plain_frame(Matrix(x.means.values, dimnames=[None, x.training.x.names]))
    return pd.concat([classes, means], axis=1)


@glance.register
def _glance(x: DiscriminantFit) -> pd.DataFrame:
    """The numbers of classes, predictors and rows."""
    return one_row(classes=len(x.groups), predictors=x.training.x.width, nobs=x.N)


@augment.register
def _augment(
    x: DiscriminantFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's class and posterior probabilities, and for lda its scores."""

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        found = predict(x, rows)
        scores = named_columns(found["x"], ".") if "x" in found else {}
        return class_columns(found["class"], found["posterior"]) | scores

    return augmented(x.training, data, newdata, predictions)
