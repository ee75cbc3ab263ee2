"""A path and its cross-validation as plain DataFrames."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.base.arguments import number
from rstyle.generics import augment, glance, tidy
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.glmnet.cv_result import CvGlmnetFit
from rstyle.models.glmnet.data import read_cases
from rstyle.models.glmnet.predict import chosen_lambda
from rstyle.models.glmnet.result import GlmnetFit
from rstyle.objects import Factor
from rstyle.typing import DataLike, MatrixLike, NumberLike


@tidy.register
def _tidy(x: GlmnetFit, return_zeros: bool = False) -> pd.DataFrame:
    """A row for each coefficient at each lambda; those that are zero only with `return_zeros`."""
    cells = x.coefficients_at(None)
    classes, terms, steps = np.nonzero((cells != 0) | return_zeros)
    table = pd.DataFrame(
        {
            "term": np.array(["(Intercept)", *x.column_names], dtype=object)[terms],
            "step": steps + 1.0,
            "estimate": cells[classes, terms, steps],
            "lambda": x.path.lambdas[steps],
            "dev_ratio": x.path.dev_ratios[steps],
        }
    )
    if x.is_multinomial:
        table.insert(0, "class", x.classnames.values[classes])
    return table


@glance.register
def _glance(x: GlmnetFit) -> pd.DataFrame:
    """The null deviance, and the numbers of passes and of rows."""
    return one_row(nulldev=x.nulldev, npasses=x.npasses, nobs=x.nobs)


@augment.register
def _augment(
    x: GlmnetFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    s: NumberLike | None = None,
) -> pd.DataFrame:
    """Each row's mean or class at the lambda `s`; by default, the last."""
    penalty = x.path.lambdas[-1] if s is None else number(s, "s")

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        found = x.response_at(read_cases(x.training, rows), penalty)
        return (
            {".class": found.column()} if isinstance(found, Factor) else {".fitted": found.values}
        )

    return augmented(x.training, data, newdata, predictions)


@tidy.register
def _tidy_cv(x: CvGlmnetFit) -> pd.DataFrame:
    """A row for each lambda, with the held-out loss as the estimate."""
    names = ["lambda", "estimate", "std_error", "conf_low", "conf_high", "nzero"]
    columns = (x.lambda_, x.cvm, x.cvsd, x.cvlo, x.cvup, x.nzero)
    return pd.DataFrame({name: column.values for name, column in zip(names, columns)})


@glance.register
def _glance_cv(x: CvGlmnetFit) -> pd.DataFrame:
    """The two chosen lambdas, and the number of rows."""
    return one_row(lambda_min=x.lambda_min, lambda_1se=x.lambda_1se, nobs=len(x.training))


@augment.register
def _augment_cv(
    x: CvGlmnetFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    s: NumberLike | str = "lambda.1se",
) -> pd.DataFrame:
    """Each row's mean or class at the lambda `s`."""
    return augment(x.glmnet_fit, data, newdata, chosen_lambda(x, s))  # type: ignore[arg-type]
