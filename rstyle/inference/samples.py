"""The one or two samples of a test, from vectors or from a formula."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import as_elements, doubles, non_missing
from rstyle.base.functions.groups import split
from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame, build_frame, formula_data
from rstyle.formulas.notation import is_formula
from rstyle.objects import Frame, Matrix, RList, Vector, as_factor, as_r
from rstyle.syntax.caller import call_site
from rstyle.typing import VectorLike


class Samples(NamedTuple):
    """Numbers without NA. `y` is None for one sample, and `x` holds the differences if paired."""

    x: np.ndarray
    y: np.ndarray | None
    name: str
    paired: bool = False
    groups: tuple[str, ...] = ()


def Pair(x: VectorLike, y: VectorLike) -> Matrix:
    """Paired observations, for the left side of a formula.

    >>> t_test("Pair(a, b) ~ 1", data_frame(a=[1, 4, 6], b=[0, 1, 2])).method
    'Paired t-test'
    """
    return Matrix(np.column_stack(paired_values(x, y)), "double", [None, ["x", "y"]])


def labels(test: Callable[..., Any], **given: Any) -> list[str]:
    """The text of some arguments, as the user wrote them, or else their names."""
    site = call_site(test)
    return [site.label(name, value) or name for name, value in given.items() if value is not None]


def paired_values(x: object, y: object) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of two vectors of one length."""
    if y is None:
        raise RError("'y' is missing for paired test")
    first, second = doubles(x), doubles(y, "y")
    if len(first) != len(second):
        raise RError(f"'x' and 'y' must have the same length, not {len(first)} and {len(second)}")
    return first, second


def frame_if_formula(x: Any, y: Any, options: dict[str, Any]) -> ModelFrame | None:
    """The model frame if a test was given a formula, in which case `y` may be its data."""
    if options["formula"] is not None and x is not None:
        x, y = options["formula"], x
    elif options["formula"] is not None:
        x = options["formula"]
    if is_formula(x):
        data = formula_data(y, options["data"])
        return build_frame(x, data, subset=options["subset"], na_action=options["na_action"])
    if x is None:
        raise RError("'x' is missing: give numbers or a formula")
    for name, value in options.items():
        if value is not None:
            raise RError(f"'{name}' needs a formula, as in \"y ~ group\"")
    return None


def samples_of(
    test: Callable[..., Any], x: object, y: object, paired: bool, **options: Any
) -> Samples:
    """Read a test's data. `options` are its formula, data, subset and na_action."""
    if (frame := frame_if_formula(x, y, options)) is not None:
        if paired:
            raise RError(
                "cannot use 'paired' in formula method; give two vectors, or \"Pair(x, y) ~ 1\""
            )
        return _from_frame(frame)
    name = " and ".join(labels(test, x=x, y=y))
    if paired:
        return _differences(*paired_values(x, y), name)
    return Samples(
        non_missing(doubles(x)), None if y is None else non_missing(doubles(y, "y")), name
    )


def _differences(x: np.ndarray, y: np.ndarray, name: str) -> Samples:
    with np.errstate(all="ignore"):
        return Samples(non_missing(x - y), None, name, paired=True)


def _from_frame(frame: ModelFrame) -> Samples:
    response, name = frame.response, frame.terms.response
    if name is None or len(frame.variables) > 2:
        raise RError('\'formula\' missing or incorrect: it must be as "y ~ group" or "y ~ 1"')
    if isinstance(response, Matrix):
        if response.shape[1] != 2 or frame.predictors or not name.startswith("Pair("):
            raise RError('the response must be one variable, or as in "Pair(x, y) ~ 1"')
        return _differences(response.values[:, 0], response.values[:, 1], name)
    values = doubles(response, name)
    if not frame.predictors:
        return Samples(non_missing(values), None, name)
    ((grouping, cells),) = frame.predictors.items()
    groups = as_factor(cells)
    if len(groups.levels) != 2:
        raise RError(
            f"grouping factor must have exactly 2 levels; {grouping} has {len(groups.levels)}"
        )
    x, y = (non_missing(values.compress(groups.codes == code)) for code in (0, 1))
    return Samples(x, y, f"{name} by {grouping}", groups=tuple(groups.levels))


def grouped_samples(
    test: Callable[..., Any], x: object, g: object, **options: Any
) -> tuple[list[np.ndarray], str]:
    """Two or more samples without NA, and their name: from a formula, a list, or `x` by `g`."""
    if (frame := frame_if_formula(x, g, options)) is not None:
        if frame.terms.response is None or len(frame.predictors) != 1:
            raise RError("'formula' should be of the form response ~ group")
        ((grouping, g),) = frame.predictors.items()
        samples = list(by_group(frame.response, g).values())
        name = f"{frame.terms.response} by {grouping}"
    elif g is not None:
        samples, name = list(by_group(x, g).values()), " and ".join(labels(test, x=x, g=g))
    elif isinstance(x, list | tuple) or isinstance(as_r(x), RList | Frame):
        samples, (name,) = (
            [non_missing(doubles(each)) for each in as_elements(x)],
            labels(test, x=x),
        )
        if not all(map(len, samples)):
            raise RError("all groups must contain data")
    else:
        raise RError("'g' is missing: give the groups, a list of samples, or a formula")
    samples = [sample for sample in samples if len(sample)]
    if len(samples) < 2:
        raise RError("all observations are in the same group")
    return samples, name


def by_group(x: object, g: object, keep_na: bool = False) -> dict[str, np.ndarray]:
    """The numbers at each level of `g` that occurs."""
    values, groups = doubles(x), as_factor(g)
    if len(values) != len(groups):
        raise RError(f"'x' and 'g' must have the same length, not {len(values)} and {len(groups)}")
    parts = {level: part.values for level, part in split(Vector(values), groups, drop=True).items()}
    return parts if keep_na else {level: non_missing(part) for level, part in parts.items()}
