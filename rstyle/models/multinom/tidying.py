"""A multinomial fit as plain DataFrames."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.format.nan import quotient
from rstyle.generics import augment, confint, glance, tidy
from rstyle.models.core.p_values import two_sided
from rstyle.models.core.tidying import as_ratios, augmented, one_row
from rstyle.models.multinom.result import MultinomialFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(
    x: MultinomialFit, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """A row for each coefficient of each class but the first, with its z test.

    conf_int, conf_level, exponentiate
        As for lm.
    """
    rows = pd.MultiIndex.from_product([x.labels[1:], x.coefnames], names=["y_level", "term"])
    z = quotient(x.beta, x.std_errors).ravel()
    columns = {"estimate": x.beta.ravel(), "std_error": x.std_errors.ravel(), "statistic": z}
    table = pd.DataFrame(columns | {"p_value": two_sided(z, np.inf)}, rows).reset_index()
    if conf_int:
        limits = confint(x, level=conf_level).values.reshape(len(x.coefnames), 2, -1)
        table[["conf_low", "conf_high"]] = limits.transpose(2, 0, 1).reshape(-1, 2)
    return as_ratios(table) if exponentiate else table


@glance.register
def _glance(x: MultinomialFit) -> pd.DataFrame:
    """The degrees of freedom, the deviance and the AIC."""
    return one_row(edf=x.edf, deviance=x.deviance, AIC=x.AIC, nobs=len(x.training))


@augment.register
def _augment(
    x: MultinomialFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's likeliest class."""

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        return {".class": x.predict_response(x.training.cases(rows)).column()}

    return augmented(x.training, data, newdata, predictions)
