"""`pcr` and `plsr`."""

import textwrap
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.models.core import fitting_function, from_formula, match_call
from rstyle.models.pls.result import MvrFit
from rstyle.models.pls.segments import one_by_one, read_segments
from rstyle.numerics.pls.fitting import Recipe
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike

_SECTIONS = """

Parameters
----------
formula, data, subset, na_action
    As in `lm`. The response may be a matrix, as from `cbind`, and so may a predictor.
ncomp : int, optional
    How many components to fit; by default, as many as the data allow.
method : {methods}
scale : bool or vector
    Divide the predictors by their standard deviations, anew in each segment, or by these numbers.
center : bool
    Take the means from the predictors and the response.
validation : {{"none", "CV", "LOO"}}
    Cross-validate in `segments`, or by leaving one row out at a time.
model, x, y : bool
    Whether the model frame, the predictors and the response are among the components.
segments : int or list of vectors
    How many segments, or the rows of each.
segment_type : {{"random", "consecutive", "interleaved"}}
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
>>> fit = {name}("mpg ~ .", data=data("mtcars"), scale=True, validation="LOO")
>>> dim(predict(fit, data("mtcars"), ncomp=2))
[1] 32  1  1
"""


def _model_function(name: str, summary: str, methods: list[str]) -> Callable[..., MvrFit]:
    """The two functions differ only in their methods, of which the first is the default."""

    def fit(
        formula: FormulaLike,
        ncomp: NumberLike | None = None,
        *,
        data: DataLike | None = None,
        subset: VectorLike | None = None,
        na_action: FunctionLike | None = None,
        method: str = methods[0],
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
        wanted = None if ncomp is None else _component_count(ncomp)
        training = from_formula(formula, data, subset=subset, na_action=na_action)
        if training.offset is not None:
            raise RError(f"{name} takes no offset; subtract it from the response")
        rows, width = len(training), training.x.width
        most = min(rows - 1, width)
        if wanted is not None and wanted > most:
            raise RError(f"invalid number of components: 'ncomp' must be at most {most}")
        recipe = Recipe(
            match_arg(method, methods, "method"),
            wanted or most,
            flag(center, "center"),
            _scale(scale, width),
        )
        held_out = None
        match match_arg(validation, ["none", "CV", "LOO"], "validation"):
            case "CV":
                held_out = read_segments(rows, segments, segment_type, length_seg)
            case "LOO":
                held_out = one_by_one(rows)
        if (
            held_out is not None
            and (most := rows - max(map(len, held_out.rows)) - 1) < recipe.count
        ):
            if wanted is not None:
                warn(f"'ncomp' reduced to {most} due to cross-validation")
            recipe = replace(recipe, count=most)
        shown = {"model": model, "x": x, "y": y}
        return MvrFit.of(
            training,
            recipe,
            replace(match_call(), function=f"pls::{name}"),
            segments=held_out,
            jackknife=flag(jackknife, "jackknife"),
            extras=tuple(key for key, value in shown.items() if flag(value, key)),
        )

    choices = "{" + ", ".join(f'"{each}"' for each in methods) + "}"
    fit.__name__ = fit.__qualname__ = name
    fit.__doc__ = summary + textwrap.indent(_SECTIONS.format(name=name, methods=choices), "    ")
    return fitting_function(fit)


def _component_count(ncomp: object) -> int:
    if hasattr(ncomp, "columns"):
        raise RError("the second argument is 'ncomp'; give the data as data=")
    return count(ncomp, "ncomp", least=1)


def _scale(scale: bool | VectorLike, width: int) -> bool | np.ndarray:
    if isinstance(scale, bool | np.bool_):
        return bool(scale)
    divisors = doubles(scale, "scale").copy()
    if len(divisors) != width or not (np.isfinite(divisors) & (divisors != 0)).all():
        raise RError(f"'scale' must be True, False, or {width} finite numbers other than zero")
    return divisors


pcr = _model_function("pcr", "Regression on the predictors' principal components.", ["svdpc"])
plsr = _model_function(
    "plsr",
    "Partial least squares: regression on the components that covary most with the response.",
    ["kernelpls", "widekernelpls", "simpls", "oscorespls"],
)
