"""psych's `describe` and `describeBy`: a row of descriptive statistics for each column."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rstyle.base import IQR as quartile_range
from rstyle.base import kurtosis, mad, mean, median, quantile, sd, skewness, tapply
from rstyle.base.arguments import count, doubles, flag, non_missing, text_vector
from rstyle.base.factors.factor import as_factors
from rstyle.base.functions.by import ByGroup
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.formulas.accessors import model_frame
from rstyle.formulas.frame import formula_data
from rstyle.formulas.notation import is_formula
from rstyle.frames.data_frame import as_data_frame
from rstyle.objects import (
    NA,
    Factor,
    Frame,
    Matrix,
    RList,
    Vector,
    as_factor,
    as_r,
    as_vector,
    report,
)
from rstyle.objects.labels import as_labels, label_texts
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, FormulaLike, MatrixLike, NumberLike, VectorLike

declare_topic(__name__, "Frames and tables", packages=["psych"])

_MOST_COLUMNS_IN_FULL = 50


class Description(Frame):
    """A frame of statistics, which prints them to two decimals."""

    r_class = ("psych", "Pdescribe", "data.frame")


class GroupDescriptions(ByGroup):
    """A `Description` of each group."""

    r_class = "psych"


def describe(
    x: DataLike | MatrixLike,
    na_rm: bool = True,
    *,
    skew: bool = True,
    ranges: bool = True,
    trim: NumberLike = 0.1,
    type: NumberLike = 3,
    fast: bool | None = None,
    quant: VectorLike | None = None,
    IQR: bool = False,
    omit: bool = False,
) -> Description:
    """The size, centre, spread and shape of each column, as in psych.

    Parameters
    ----------
    x : frame, matrix or vector
        A column of text or a factor is described by its codes, and marked with a star.
    na_rm : bool
        Whether each column drops its own NA. If not, a row with any NA is dropped from all.
    skew, ranges : bool
        Whether to give the skewness and kurtosis, and the median and extremes.
    trim : float
        The share that the trimmed mean drops at each end.
    type : {1, 2, 3}
        As for `skewness`.
    fast : bool, optional
        Whether to leave out the trimmed mean and the mad, as it does for over 50 columns.
    quant : vector, optional
        Probabilities whose quantiles to add.
    IQR : bool
        Whether to add the interquartile range.
    omit : bool
        Whether to leave out the columns that are not numbers.

    Returns
    -------
    Description

    Examples
    --------
    >>> describe(data("cars"), skew=False)
          vars  n  mean    sd median min max range   se
    speed    1 50 15.40  5.29     15   4  25    21 0.75
    dist     2 50 42.98 25.77     36   2 120   118 3.64
    """
    frame = _as_columns(x)
    frame = frame if flag(na_rm, "na_rm") else frame.dropna()
    is_fast = frame.shape[1] > _MOST_COLUMNS_IN_FULL if fast is None else flag(fast, "fast")
    statistics: dict[str, Callable[[np.ndarray], object]] = {"mean": mean, "sd": sd}
    if flag(ranges, "ranges"):
        statistics["median"] = median
        if skew and not is_fast:
            statistics |= {"trimmed": partial(mean, trim=trim), "mad": mad}
        statistics |= {"min": np.min, "max": np.max, "range": np.ptp}
    if flag(skew, "skew"):
        statistics |= {
            "skew": partial(skewness, type=type),
            "kurtosis": partial(kurtosis, type=type),
        }
    statistics["se"] = lambda values: sd(values) / np.sqrt(len(values))
    if flag(IQR, "IQR"):
        statistics["IQR"] = quartile_range
    for p in () if quant is None else doubles(quant, "quant").tolist():
        statistics[f"Q{format_number(p)}"] = partial(quantile, probs=p)

    places, names, samples = [], [], []
    for place, (name, cells) in enumerate(frame.vectors(), 1):
        is_coded = _is_coded(cells)
        if not (is_coded and flag(omit, "omit")):
            places.append(place)
            names.append(name + "*" * is_coded)
            samples.append(non_missing(doubles(_codes(cells), name)))
    columns = {
        "vars": Vector(np.array(places)),
        "n": Vector(np.array([len(x) for x in samples], float)),
    }
    for name, statistic in statistics.items():
        columns[name] = Vector(np.array([statistic(x) if len(x) else NA for x in samples], float))
    return Description(Frame.of(columns, as_labels(names)))


def describeBy(
    x: DataLike | MatrixLike | FormulaLike,
    group: VectorLike | DataLike | None = None,
    mat: bool = False,
    *,
    digits: NumberLike = 15,
    data: DataLike | None = None,
    **options: Any,
) -> GroupDescriptions | Frame:
    """`describe` for each group, as in psych.

    Parameters
    ----------
    x : frame, matrix, vector or formula
        What to describe, or "y ~ group".
    group : factor, list of factors, or the name of a column of `x`
        With a name, groups and factors are shown by their codes.
    mat : bool
        Whether to give one frame, with a row for each column and group.
    digits : int
        The decimals of that frame.
    data : frame
        Where a formula's variables are.
    **options
        The arguments of `describe`.

    Returns
    -------
    list of Description, or Frame

    Examples
    --------
    >>> describeBy("mpg ~ am", data=data("mtcars"), mat=True, digits=1, ranges=False, skew=False)
         item group1 vars  n mean  sd  se
    mpg1    1      0    1 19 17.1 3.8 0.9
    mpg2    2      1    1 13 24.4 6.2 1.7
    """
    factors: RList
    if is_formula(x):
        variables = model_frame(x, data=formula_data(group, data), na_action="na.pass")
        x, factors = variables.iloc[:, :1], as_factors(variables.iloc[:, 1:])
    elif group is None:
        raise RError("there is no 'group' to describe by; without groups, use describe")
    elif isinstance(group, str):
        x = Frame.of((name, _codes(cells)) for name, cells in as_data_frame(x).vectors())
        factors = as_factors(x[[group]])
    else:
        factors = as_factors(group)
        if isinstance(as_r(group), Vector | Factor):
            factors = factors.with_names(["group"])
    parts = tapply(_as_columns(x), factors, partial(describe, **options), simplify=False)
    if flag(mat, "mat"):
        return _as_one_frame(parts, factors, count(digits, "digits"))
    return GroupDescriptions.of(parts, factors)


def _as_columns(x: DataLike | MatrixLike) -> Frame:
    value = as_r(x)
    if isinstance(value, Vector | Factor):
        return Frame.of({"X1": value.with_names(None)})
    frame = as_data_frame(value)
    if isinstance(value, Matrix) and value.dimnames[1] is None:
        return frame.set_axis([f"X{j + 1}" for j in range(frame.shape[1])], axis=1)
    return frame


def _is_coded(cells: Vector | Factor) -> bool:
    return isinstance(cells, Factor) or cells.kind == "character"


def _codes(cells: Vector | Factor) -> Vector:
    """Numbers as they are, and anything else as the numbers of its levels."""
    return as_factor(cells).numbers() if _is_coded(cells) else as_vector(cells)


def _as_one_frame(parts: RList, factors: RList, decimals: int) -> Frame:
    """The rows of the first column in each group, then those of the second, and so on."""
    template = next(part for part in parts if part is not None)
    tables = [template * NA if part is None else part for part in parts]
    cells = np.stack([table.to_numpy(float) for table in tables], axis=1)
    variables, groups = cells.shape[:2]
    columns = {"item": text_vector([str(i + 1) for i in range(variables * groups)])}
    codes = np.unravel_index(np.arange(groups), [len(f.levels) for f in factors], order="F")
    for j, (each, own) in enumerate(zip(factors, codes), 1):
        columns[f"group{j}"] = text_vector([str(each.levels[k]) for k in own] * variables)
    for j, name in enumerate(template.columns):
        columns[name] = round(Vector(cells[:, :, j].ravel()), decimals)
    rows = [f"{name}{i + 1}" for name in label_texts(template.index) for i in range(groups)]
    return Frame.of(columns, as_labels(rows))


@report.register
def _report(x: Description, digits: int | None = None) -> str:
    return report(round(Frame(x), 2 if digits is None else digits))


@report.register
def _report_groups(x: GroupDescriptions, digits: int | None = None) -> str:
    return f"\n Descriptive statistics by group \n{report.dispatch(ByGroup)(x, digits)}"
