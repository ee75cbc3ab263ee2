"""`pcr` and `plsr`."""

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.models.core import FormulaData, fitting_function, from_formula, match_call
from rstyle.models.pls.result import MvrFit
from rstyle.models.pls.segments import Segments, read_segments
from rstyle.numerics.pls.fitting import Recipe
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike


@fitting_function
def pcr(
    formula: FormulaLike,
    ncomp: NumberLike | None = None,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    method: str = "svdpc",
    scale: bool | VectorLike = False,
    center: bool = True,
    validation: str = "none",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    segments: NumberLike | ListLike = 10,
    segment_type: str = "random",
    length_seg: NumberLike | None = None,
    jackknife: bool = False,
) -> MvrFit:
    """Regression on the predictors' principal components.

    Parameters
    ----------
    formula, data, subset, na_action
        As in `lm`. The response may be a matrix, as from `cbind`, and so may a predictor.
    ncomp : int, optional
        How many components to fit; by default, as many as the data allow.
    method : {"svdpc"}
    scale : bool or vector
        Divide the predictors by their standard deviations, anew in each segment, or by these.
    center : bool
        Take the means from the predictors and the response.
    validation : {"none", "CV", "LOO"}
        Cross-validate in `segments`, or by leaving one row out at a time.
    model, x, y : bool
        Whether the model frame, the predictors and the response are among the components.
    segments : int or list of vectors
        How many segments, or the rows of each.
    segment_type : {"random", "consecutive", "interleaved"}
        Random segments are R's after `set_seed`.
    length_seg : int, optional
        The rows in a segment, in the place of the number of segments.
    jackknife : bool
        Keep each segment's coefficients in `validation.coefficients`.

    Returns
    -------
    MvrFit
        With `coefficients`, `scores`, `loadings`, `validation` and R's other components.

    Examples
    --------
    >>> fit = pcr("mpg ~ .", data=data("mtcars"), scale=True, validation="LOO")
    >>> dim(predict(fit, data("mtcars"), ncomp=2))
    [1] 32  1  1
    """
    method = match_arg(method, ["svdpc"], "method")
    training = _read(formula, ncomp, data, subset, na_action)
    held_out = read_segments(len(training), validation, segments, segment_type, length_seg)
    return _fit(training, ncomp, method, scale, center, held_out, jackknife, model=model, x=x, y=y)


@fitting_function
def plsr(
    formula: FormulaLike,
    ncomp: NumberLike | None = None,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    method: str = "kernelpls",
    scale: bool | VectorLike = False,
    center: bool = True,
    validation: str = "none",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    segments: NumberLike | ListLike = 10,
    segment_type: str = "random",
    length_seg: NumberLike | None = None,
    jackknife: bool = False,
) -> MvrFit:
    """Partial least squares: regression on the components that covary most with the response.

    Parameters
    ----------
    formula, ncomp, data, subset, na_action, scale, center, validation, model, x, y
        As in `pcr`.
    method : {"kernelpls", "widekernelpls", "simpls", "oscorespls"}
        With one response, all give the same coefficients.
    segments, segment_type, length_seg, jackknife
        As in `pcr`.

    Returns
    -------
    MvrFit
        With `coefficients`, `scores`, `loadings`, `validation` and R's other components.

    Examples
    --------
    >>> fit = plsr("mpg ~ .", data=data("mtcars"), scale=True, validation="LOO")
    >>> dim(predict(fit, data("mtcars"), ncomp=2))
    [1] 32  1  1
    """
    method = match_arg(method, ["kernelpls", "widekernelpls", "simpls", "oscorespls"], "method")
    training = _read(formula, ncomp, data, subset, na_action)
    held_out = read_segments(len(training), validation, segments, segment_type, length_seg)
    return _fit(training, ncomp, method, scale, center, held_out, jackknife, model=model, x=x, y=y)


def _read(
    formula: FormulaLike,
    ncomp: object,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
) -> FormulaData:
    if hasattr(ncomp, "columns"):
        raise RError("the second argument is 'ncomp'; give the data as data=")
    training = from_formula(
        formula, data, subset=subset, na_action=na_action, drop_unused_levels=False
    )
    if training.offset is not None:
        raise RError("the formula can have no offset; subtract it from the response")
    return training


def _fit(
    training: FormulaData,
    ncomp: NumberLike | None,
    method: str,
    scale: bool | VectorLike,
    center: bool,
    segments: Segments | None,
    jackknife: bool,
    **extras: bool,
) -> MvrFit:
    rows, width = len(training), training.x.width
    most = min(rows - 1, width)
    wanted = most if ncomp is None else count(ncomp, "ncomp", least=1)
    if wanted > most:
        raise RError(f"invalid number of components: 'ncomp' must be at most {most}")
    if segments is not None:
        most = rows - max(map(len, segments.rows)) - 1
        if ncomp is not None and wanted > most:
            warn(f"'ncomp' reduced to {most} due to cross-validation")
    return MvrFit.of(
        training,
        Recipe(method, min(wanted, most), flag(center, "center"), _scale(scale, width)),
        match_call(),
        segments=segments,
        jackknife=flag(jackknife, "jackknife"),
        extras=tuple(name for name, value in extras.items() if flag(value, name)),
    )


def _scale(scale: bool | VectorLike, width: int) -> bool | np.ndarray:
    if isinstance(scale, bool | np.bool_):
        return bool(scale)
    divisors = doubles(scale, "scale").copy()
    if len(divisors) != width or not (np.isfinite(divisors) & (divisors != 0)).all():
        raise RError(f"'scale' must be True, False, or {width} finite numbers other than zero")
    return divisors
