"""A multinomial fit as text and as plain frames."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from rstyle.format.numbers import format_number
from rstyle.generics import augment, glance, predict, summary, tidy
from rstyle.models.multinom.result import MultinomialFit
from rstyle.models.plain import with_columns
from rstyle.objects import Matrix, report
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall


@dataclass(frozen=True, repr=False, eq=False)
class MultinomialSummary(Result):
    """The coefficients and their standard errors, each laid out as `coef` lays them out."""

    call: ModelCall
    coefficients: Any
    standard_errors: Any
    deviance: float
    AIC: float

    r_class = "summary.multinom"


@summary.register
def _summary(object: MultinomialFit) -> MultinomialSummary:
    errors = object.per_coefficient(object.errors)
    return MultinomialSummary(object.call, object.coefficients, errors, object.deviance, object.AIC)


@report.register
def _report(x: MultinomialFit, digits: int | None = None) -> str:
    return _framed(x, report(x.coefficients, digits))


@report.register
def _summary_report(x: MultinomialSummary, digits: int | None = None) -> str:
    estimates, errors = x.coefficients, x.standard_errors
    if isinstance(estimates, Matrix):
        return _framed(x, f"{report(estimates, digits)}\n\nStd. Errors:\n{report(errors, digits)}")
    both = np.column_stack([estimates.values, errors.values])
    return _framed(
        x, report(Matrix(both, None, [estimates.names, ["Values", "Std. Err."]]), digits)
    )


def _framed(x: Any, tables: str) -> str:
    return (
        f"Call:\n{x.call}\n\nCoefficients:\n{tables}\n\n"
        f"Residual Deviance: {format_number(x.deviance)} \nAIC: {format_number(x.AIC)} "
    )


@tidy.register
def _tidy(x: MultinomialFit) -> pd.DataFrame:
    rows = pd.MultiIndex.from_product([x.levels[1:], x.spec.names], names=["y_level", "term"])
    z = (x.beta / x.errors).ravel()
    columns = {"estimate": x.beta.ravel(), "std_error": x.errors.ravel(), "statistic": z}
    return pd.DataFrame(columns | {"p_value": 2 * ndtr(-np.abs(z))}, rows).reset_index()


@glance.register
def _glance(x: MultinomialFit) -> pd.DataFrame:
    return pd.DataFrame(
        [{"edf": x.edf, "deviance": x.deviance, "AIC": x.AIC, "nobs": len(x.counts)}]
    )


@augment.register
def _augment(x: MultinomialFit, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    rows = next(each for each in (newdata, data, x.spec.frame.as_frame()) if each is not None)
    return with_columns(rows, {".class": predict(x, newdata).column()})
