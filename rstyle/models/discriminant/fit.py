"""`lda` and `qda`: their arguments, in the formula form and the matrix form."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.distributions.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.formulas.frame import build_frame
from rstyle.formulas.missing import action_of
from rstyle.models.discriminant.estimation import Settings, read_prior
from rstyle.models.discriminant.result import Linear, Quadratic
from rstyle.models.training import Training, formula_and_data, formula_call, from_frame, from_matrix
from rstyle.objects import Matrix, as_r
from rstyle.objects.subscripts import resolve_inside
from rstyle.syntax.model_call import ModelCall, model_call

_DEGREES_LOST_TO_A_MEAN = {"moment": 1, "mle": 0}


def lda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Any:
    """Linear discriminant analysis, as `lda(formula, data)` or `lda(x, grouping)`.

    `prior` is in the order of the levels, and is by default the classes' shares. With `CV`, the
    result is each row's `class_` and `posterior` under the fit to all the other rows.

    >>> lda("Species ~ .", data("iris")).svd
    [1] 48.642644  4.579983
    """
    training, call = _read(lda, locals())
    tolerance = number(tol, "tol")
    if not 0 <= tolerance < 1:
        raise RError("'tol' must be at least 0 and less than 1")
    settings = Settings(read_prior(prior, training.y.levels), _degrees_lost(method), tolerance)
    return (Linear.leave_one_out if flag(CV, "CV") else Linear.fit)(training, settings, call)


def qda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Any:
    """Quadratic discriminant analysis: as `lda`, but each class has its own covariance.

    >>> qda("Species ~ .", data("iris")).ldet
    [1] -13.067360 -10.874325  -8.927058
    """
    training, call = _read(qda, locals())
    settings = Settings(read_prior(prior, training.y.levels), _degrees_lost(method))
    return (Quadratic.leave_one_out if flag(CV, "CV") else Quadratic.fit)(training, settings, call)


def _degrees_lost(method: Any) -> int:
    return _DEGREES_LOST_TO_A_MEAN[match_arg(method, list(_DEGREES_LOST_TO_A_MEAN), "method")]


def _read(function: Callable[..., Any], given: dict[str, Any]) -> tuple[Training, ModelCall]:
    call = model_call(function, **given)
    x, grouping, subset, na_action = (
        given[name] for name in ("x", "grouping", "subset", "na_action")
    )
    formula, data = formula_and_data(x, grouping, given["formula"], given["data"])
    if formula is not None:
        frame = build_frame(
            formula, data, subset=subset, na_action=na_action, drop_unused_levels=False
        )
        return from_frame(frame), formula_call(call, "x", "grouping")
    training = from_matrix(x, grouping, ("x", "grouping"), codes=True)
    if subset is not None:
        rows = resolve_inside(subset, len(training.y), training.x.rows, "row")
        training = training.on_rows(rows[rows >= 0])
    if na_action is not None and action_of(na_action) in ("omit", "exclude"):
        complete = ~np.isnan(training.x.values[:]).any(axis=1) & (training.y.codes >= 0)
        training = training.on_rows(np.flatnonzero(complete))
    # R shows the name of `grouping` beside a matrix, but not beside a frame.
    return training, call if isinstance(as_r(x), Matrix) else call.positional("grouping")
