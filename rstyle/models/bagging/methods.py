"""The printout, predictions and tables of bagged trees."""

from collections.abc import Mapping, Sized

import numpy as np
import pandas as pd

from rstyle.errors import RError, match_arg
from rstyle.format.nan import NaN
from rstyle.format.numbers import format_rounded
from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.bagging.result import BaggingFit
from rstyle.models.core.tidying import augmented, class_columns, one_row
from rstyle.objects import Factor, Matrix, Vector, report
from rstyle.typing import DataLike, MatrixLike


@report.register
def _report(x: BaggingFit, digits: int | None = None) -> str:
    kind = "classification" if x.training.levels else "regression"
    title = f"Bagging {kind} trees with {len(x.trees)} bootstrap replications"
    lines = ["", f"{title} " if len(x.trees) > 1 else f"{kind.capitalize()} tree ", ""]
    if x.call.arguments:  # The final model of `train` has no call.
        lines += [f"Call: {x.call}", "", ""]
    if x.err is not None:
        measure = "misclassification" if x.training.levels else "root mean squared"
        error = format_rounded(x.err, 4 if digits is None else digits)
        lines.insert(-1, f"Out-of-bag estimate of {measure} error:  {error} ")
    return "\n".join(lines)


@predict.register
def _predict(
    object: BaggingFit,
    newdata: DataLike | None = None,
    type: str = "class",
    aggregation: str | None = None,
) -> Vector | Factor | Matrix:
    """The mean or the vote of bagged trees; without `newdata`, of those that lacked each row.

    type : {"class", "prob"}
        The class, or each class's share of the votes.
    aggregation : {"majority", "average"}, optional
        Whether a classification tree votes for one class, or gives its probabilities.
    """
    fit, levels = object, object.training.levels
    cases = None if newdata is None else fit.training.read(newdata)
    ways = ["majority", "average"] if levels else ["average"]
    is_shared = match_arg(aggregation or ways[0], ways, "aggregation") == "average"
    wants_shares = match_arg(type, ["class", "prob"], "type") == "prob"
    if not levels:
        if wants_shares:
            raise RError('type="prob" needs classification trees; make the response a factor')
        return fit.predict_response(cases)
    votes = fit.votes(cases, is_shared)
    if wants_shares:
        return _shares(votes, levels, unknown=np.nan if is_shared else NaN)
    return fit.elected(votes)


def _shares(votes: np.ndarray, levels: list[str], unknown: float = np.nan) -> Matrix:
    totals = votes.sum(axis=1, keepdims=True)
    shares = np.divide(votes, totals, out=np.full_like(votes, unknown), where=totals > 0)
    return Matrix(shares, dimnames=[None, levels])


@tidy.register
def _tidy(x: BaggingFit) -> pd.DataFrame:
    """A row for each tree, with its size."""
    sizes = pd.concat(map(glance, x.trees), ignore_index=True)[["leaves", "depth"]]
    return pd.DataFrame({"tree": sizes.index + 1, **sizes})


@glance.register
def _glance(x: BaggingFit) -> pd.DataFrame:
    """The out-of-bag error is NA unless `coob` asked for it."""
    error = np.nan if x.err is None else x.err
    return one_row(nobs=len(x.training), nbagg=len(x.trees), oob_error=error)


@augment.register
def _augment(
    x: BaggingFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's prediction by all the trees."""

    def predictions(rows: DataLike | MatrixLike | None) -> Mapping[str, Sized]:
        cases = x.training.cases(rows)
        if not x.training.levels:
            return {".fitted": x.predict_response(cases).values}
        votes = x.votes(cases)
        return class_columns(x.elected(votes), _shares(votes, x.training.levels))

    return augmented(x.training, data, newdata, predictions)
