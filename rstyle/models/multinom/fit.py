"""Multinomial logistic regression."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, numeric_matrix
from rstyle.errors import RError, warn
from rstyle.formulas.frame import build_frame
from rstyle.generics import held_out, observed
from rstyle.models.linear.model import Model
from rstyle.models.multinom.result import MultinomialFit, log_probabilities
from rstyle.objects import Factor, Matrix, as_factor
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.syntax.model_call import ModelCall, model_call

MOST_COEFFICIENTS = 2000
_ALIASING_TOLERANCE = 1e-7
# Standard errors of log-odds are this large only where the likelihood has no maximum.
_SEPARATION_ERROR = 1e3


def multinom(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    contrasts: Any = None,
    *,
    Hess: bool = False,
    maxit: int = 100,
    trace: bool = True,
) -> MultinomialFit:
    """The log-odds of each class against the first, for a factor or a matrix of counts.

    The Hessian is always kept, so `Hess` changes nothing.

    >>> round(coef(multinom("gear ~ wt", data("mtcars"), trace=False)), 2)
      (Intercept)    wt
    4       11.04 -3.46
    5       10.07 -3.43
    """
    call = model_call(multinom, formula=formula, data=data, weights=weights, subset=subset)
    frame = build_frame(formula, data, subset=subset, na_action=na_action, weights=weights)
    if frame.offset is not None:
        raise RError("multinom takes no offset")
    spec = Model.of(frame, contrasts)
    levels, counts = _counts(spec)
    fit, ended = _fitted(call, spec, levels, counts, count(maxit, "maxit", least=1))
    if trace:
        units = len(levels) if len(levels) > 2 else 1
        print(f"# weights:  {(len(spec.names) + 1) * units} ({fit.edf} variable)")
        print(f"initial  value {counts.sum() * np.log(len(levels)):f} ")
        print(f"final  value {fit.deviance / 2:f} ")
        print("converged" if ended else f"stopped after {maxit} iterations")
    if not ended:
        warn(f"multinom did not converge in {maxit} iterations; raise 'maxit'")
    elif (fit.errors * spec.x[:].std(axis=0)).max() > _SEPARATION_ERROR:
        warn("some classes are perfectly separated, so the size of their coefficients is arbitrary")
    return fit


def _counts(spec: Model) -> tuple[list[str], np.ndarray]:
    response, weights = spec.frame.response, spec.frame.weights
    if isinstance(response, Matrix):
        counts, names = numeric_matrix(response, "the response").values, response.dimnames[1]
        levels = label_texts(row_numbers(counts.shape[1]) if names is None else names)
        if not ((counts >= 0) & (counts < np.inf)).all():
            raise RError("the counts in the response must be finite and not negative")
    else:
        classes = as_factor(response)
        levels = classes.levels
        _require_few_coefficients(len(levels), spec)
        counts = np.eye(len(levels))[classes.codes]
    if len(levels) < 2:
        raise RError("the response needs two or more classes")
    return levels, counts * (1.0 if weights is None else weights[:, None])


def _require_few_coefficients(classes: int, spec: Model) -> None:
    if (total := (classes - 1) * len(spec.names)) > MOST_COEFFICIENTS:
        raise RError(
            f"{classes:,} classes and {len(spec.names):,} columns make {total:,} coefficients, "
            f"and the limit is {MOST_COEFFICIENTS:,}; is the response really a class?"
        )


def _fitted(
    call: ModelCall, spec: Model, levels: list[str], counts: np.ndarray, maxit: int
) -> tuple[MultinomialFit, bool]:
    from rstyle.models.multinom.likelihood import maximise

    x = spec.x[:]
    if not np.isfinite(x).all():
        raise RError(f"{spec.names[np.argmin(np.isfinite(x).all(axis=0))]!r} must be finite")
    if len(x) < max(x.shape[1], len(levels)):
        raise RError(
            f"{len(x)} rows are too few for {x.shape[1]} columns and {len(levels)} classes"
        )
    own = np.abs(np.diagonal(np.linalg.qr(x, mode="r")))
    if (aliased := own <= _ALIASING_TOLERANCE * np.linalg.norm(x, axis=0)).any():
        raise RError(
            f"{spec.names[np.argmax(aliased)]!r} is collinear with earlier columns; drop it"
        )
    beta, covariance, ended = maximise(counts, x, maxit)
    return MultinomialFit(call, spec, levels, counts, beta, covariance, maxit), ended


@observed.register
def _observed(fit: MultinomialFit) -> Factor:
    if isinstance(fit.spec.frame.response, Matrix):
        raise RError("cross-validation needs one class for each row, not a matrix of counts")
    return as_factor(fit.spec.frame.response)


@held_out.register
def _held_out(fit: MultinomialFit, train: np.ndarray, test: np.ndarray) -> Factor:
    part, _ = _fitted(fit.call, fit.spec.on_rows(train), fit.levels, fit.counts[train], fit.maxit)
    return Factor.of(log_probabilities(fit.spec.x[:][test], part.beta).argmax(axis=1), fit.levels)
