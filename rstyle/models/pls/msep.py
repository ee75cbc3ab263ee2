"""The error of prediction by the number of components: `MSEP`, `RMSEP` and `R2`."""

from dataclasses import dataclass, replace

import numpy as np

from rstyle.base.arguments import flag, wrong_type
from rstyle.dispatch import generic_function
from rstyle.errors import RError, match_arg
from rstyle.formulas.missing import incomplete_rows
from rstyle.formulas.new_data import new_frame
from rstyle.models.core import FormulaData, from_frame
from rstyle.models.pls.predict import membership, predictions, read_numbers
from rstyle.models.pls.result import MvrFit, model_names, response_of
from rstyle.objects import Matrix, Vector, as_r, as_vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import DataLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False)
class Errors(Result):
    """`val` is an array by estimate, response and model."""

    r_class = "mvrVal"

    val: Matrix
    type: str
    comps: Vector
    cumulative: bool


@report.register
def _report(x: Errors, digits: int | None = None, *, print_gap: int = 2) -> str:
    estimates, responses, models = x.val.dimnames
    blocks = []
    for j, name in enumerate(label_texts(responses)):
        table = Matrix(x.val.values[:, j], dimnames=[estimates, models]).r[:, :]
        blocks += ["", f"Response: {name} "] * (x.val.shape[1] > 1)
        blocks.append(report(as_r(table), 4 if digits is None else digits, print_gap=print_gap))
    return "\n".join(blocks)


def MSEP(
    object: MvrFit,
    estimate: VectorLike | None = None,
    newdata: DataLike | None = None,
    ncomp: VectorLike | None = None,
    comps: VectorLike | None = None,
    intercept: bool | None = None,
) -> Errors:
    """The mean squared error of prediction of a `pcr` or `plsr` fit, by its size.

    Parameters
    ----------
    object : MvrFit
    estimate : {"train", "CV", "adjCV", "test", "all"}, or several, optional
        By default the best that there is: "test", or "CV" and "adjCV", or "train".
    newdata : frame, optional
        The test rows, with their response.
    ncomp : vector, optional
        The sizes of the models; by default, all.
    comps : vector, optional
        Judge instead the one model that has just these components.
    intercept : bool, optional
        Put first the model with no component; by default, unless `comps` is given.

    Returns
    -------
    Errors
        Its `val` is an array by estimate, response and model.

    Examples
    --------
    >>> MSEP(plsr("mpg ~ .", 2, data=data("mtcars"), validation="LOO"))
           (Intercept)  1 comps  2 comps
    CV            37.5    10.30    10.74
    adjCV         37.5    10.28    10.71
    """
    return _errors("MSEP", object, estimate, newdata, ncomp, comps, intercept)


def RMSEP(
    object: MvrFit,
    estimate: VectorLike | None = None,
    newdata: DataLike | None = None,
    ncomp: VectorLike | None = None,
    comps: VectorLike | None = None,
    intercept: bool | None = None,
) -> Errors:
    """The square root of `MSEP`, with the same arguments.

    >>> RMSEP(pcr("mpg ~ .", 2, data=data("mtcars"), scale=True))
    (Intercept)      1 comps      2 comps
          5.932        2.479        2.472
    """
    found = MSEP(object, estimate, newdata, ncomp, comps, intercept)
    return replace(found, val=found.val.with_values(np.sqrt(found.val.values)), type="RMSEP")


@generic_function
def R2(object: object, *args: object, **kwargs: object) -> Errors | float:
    """The share of the response's variance that is explained.

    Parameters
    ----------
    object : fit or vector
        What is judged.

    Returns
    -------
    Errors or float

    Examples
    --------
    >>> R2(pcr("mpg ~ .", 2, data=data("mtcars"), scale=True))
    (Intercept)      1 comps      2 comps
         0.0000       0.8253       0.8263
    """
    value = as_r(object)
    if type(value) is type(object):
        raise wrong_type(object, "object", "a fit from pcr or plsr, or predictions")
    return R2(value, *args, **kwargs)


@R2.register
def _r2(
    object: MvrFit,
    estimate: VectorLike | None = None,
    newdata: DataLike | None = None,
    ncomp: VectorLike | None = None,
    comps: VectorLike | None = None,
    intercept: bool | None = None,
) -> Errors:
    """By the number of components, with the arguments of `MSEP`; there is no "adjCV"."""
    return _errors("R2", object, estimate, newdata, ncomp, comps, intercept)


def require_mvr(fit: object) -> MvrFit:
    """Refuse anything but a fit from `pcr` or `plsr`."""
    if not isinstance(fit, MvrFit):
        raise wrong_type(fit, "object", "a fit from pcr or plsr")
    return fit


def rows_with_response(fit: MvrFit, newdata: DataLike | None) -> FormulaData:
    """The complete rows of `newdata`, with their response."""
    if newdata is None:
        raise RError("the estimate 'test' needs 'newdata'")
    training = fit.training
    frame = new_frame(training.frame.blueprint, newdata, response=True)
    if masks := incomplete_rows(frame.variables, len(frame)):
        frame = frame.take(~np.logical_or.reduce(list(masks.values())))
    return from_frame(frame, training.design.contrasts)


def _errors(
    kind: str,
    fit: MvrFit,
    estimate: VectorLike | None,
    newdata: DataLike | None,
    ncomp: VectorLike | None,
    comps: VectorLike | None,
    intercept: bool | None,
) -> Errors:
    is_cumulative = comps is None
    is_validated = require_mvr(fit).held_out is not None and is_cumulative
    estimates = _estimates(estimate, kind, is_validated, newdata is not None)
    numbers = (
        read_numbers(fit, ncomp, "ncomp") if comps is None else read_numbers(fit, comps, "comps")
    )
    members, tables = membership(fit, ncomp, comps), []
    for name in estimates:
        rows = rows_with_response(fit, newdata) if name == "test" else fit.training
        y = response_of(rows)
        if name in ("train", "test"):
            means = fit.solution.y_means if name == "test" else y.mean(axis=0)
            baseline = np.square(y - means).mean(axis=0)
            errors = np.square(y[..., None] - predictions(fit, rows.x, members)).mean(axis=0)
        else:
            baseline, errors = _cross_validated(fit, numbers, is_adjusted=name == "adjCV")
        table = np.column_stack([baseline, errors])
        tables.append(1 - table / y.var(axis=0)[:, None] if kind == "R2" else table)
    first = 0 if flag(is_cumulative if intercept is None else intercept, "intercept") else 1
    names = model_names([0, *numbers])
    if not is_cumulative:
        names[1:] = ["(Intercept), " * (1 - first) + f"Comp {', '.join(map(str, numbers))}"]
    dimnames = [estimates, fit.response_names, names[first:]]
    val = Matrix(np.array(tables)[..., first:], None, dimnames, ["estimate", "response", "model"])
    return Errors(val, kind, Vector(np.append(0.0, numbers)[first:]), is_cumulative)


def _cross_validated(
    fit: MvrFit, sizes: np.ndarray, is_adjusted: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The mean squared errors with no component, and with each of these numbers."""
    found = fit.validation
    assert found is not None
    errors = found.PRESS.values / fit.nobj
    if is_adjusted:
        errors = errors + np.square(fit.residuals.values).mean(axis=0) - found.adj.values
    return found.PRESS0.values / fit.nobj, errors[:, sizes - 1]


def _estimates(
    given: VectorLike | None, kind: str, is_validated: bool, has_test: bool
) -> list[str]:
    validated = ["CV"] if kind == "R2" else ["CV", "adjCV"]
    if given is None:
        return ["test"] if has_test else validated if is_validated else ["train"]
    choices = ["all", "train", *validated, "test"]
    names = [match_arg(each, choices, "estimate") for each in as_vector(given, "estimate")]
    if "all" in names:
        return ["train", *validated * is_validated, *["test"] * has_test]
    if not names or (not is_validated and set(names) & set(validated)):
        raise RError("that estimate needs a fit with validation='CV' or 'LOO', and no 'comps'")
    return names
