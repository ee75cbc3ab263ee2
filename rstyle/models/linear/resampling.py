"""What cross-validation needs of a regression."""

from typing import Any

import numpy as np

from rstyle.formulas.design import Design
from rstyle.generics import held_out, observed
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.prediction import linear_predictor
from rstyle.models.linear.result import Regression
from rstyle.objects import Factor, Vector


@observed.register
def _observed(fit: Regression) -> Any:
    classes = _classes(fit)
    return Vector(fit.observed.copy()) if classes is None else _classified(fit.observed, classes)


@held_out.register
def _held_out(fit: Regression, train: np.ndarray, test: np.ndarray) -> Any:
    cases = fit.spec.frame.take(test)
    eta = linear_predictor(
        fit.on_rows(train), Design(cases, fit.spec.design.contrasts), cases.offset
    )
    with np.errstate(all="ignore"):
        means = fit.family.link_function.inverse(eta) if isinstance(fit, GlmFit) else eta
    classes = _classes(fit)
    return Vector(means) if classes is None else _classified(means, classes)


def _classes(fit: Regression) -> list[str] | None:
    """The names of failure and success, if each row of a binomial fit is one or the other."""
    response = fit.spec.frame.response
    if not (isinstance(fit, GlmFit) and fit.family.family.endswith("binomial")):
        return None
    if isinstance(response, Factor):
        failure, *successes = response.levels
        return [failure, successes[0] if len(successes) == 1 else f"not {failure}"]
    if response.ndim > 1 or not np.isin(fit.observed, [0, 1]).all():
        return None
    return ["FALSE", "TRUE"] if response.kind == "logical" else ["0", "1"]


def _classified(probabilities: np.ndarray, classes: list[str]) -> Factor:
    return Factor.of((probabilities > 0.5).astype(np.int8), classes)
