"""`by`, which calls a function on each group of a frame's rows and prints the groups in turn."""

import itertools
from collections.abc import Iterable
from typing import Self

import numpy as np

from rstyle.base.factors.factor import as_factors
from rstyle.base.functions.groups import tapply
from rstyle.base.functions.match_fun import labelling, match_fun
from rstyle.base.functions.simplify import simplified
from rstyle.format.kinds import Kind
from rstyle.format.settings import settings
from rstyle.objects import NA, Frame, Matrix, RList, Vector, as_r, report
from rstyle.objects.assembly import as_row_names, matrix_columns
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FunctionLike, VectorLike


class ByGroup(RList):
    """The result of `by`: a list of results that prints each under its levels."""

    r_class = "by"
    _headings: list[str]

    @classmethod
    def of(cls, results: RList, factors: RList) -> Self:
        """A result for each combination of the levels of these named factors."""
        groups = cls(results, results.element_names)
        groups._headings = _headings(factors.keys(), [f.levels for f in factors])
        return groups


class ByValue(Matrix):
    """The result of `by` where each group gives one value: an array, printed in the same way."""

    r_class = "by"

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Matrix:
        """Rounded or rescaled values still print under their levels."""
        family = Matrix if kind == "logical" else ByValue
        return family(values, kind, self.dimnames, self.titles)


def by(
    data: object,
    INDICES: VectorLike | DataLike,
    FUN: FunctionLike,
    *args: object,
    simplify: bool = True,
    **kwargs: object,
) -> ByGroup | ByValue:
    """`FUN` of the rows of `data` in each group: a list or, to `simplify` single values, an array.

    >>> print(by(c(1, 2, 6), list_(g=c("a", "a", "a")), mean))
    g: a
    [1] 3
    """
    factors = as_factors(INDICES)
    titles, label = factors.keys(), call_site(by).label("INDICES", INDICES)
    if isinstance(table := as_r(data), Matrix) and table.ndim == 2:
        data, label = Frame.of(matrix_columns(table, "V"), as_row_names(table.dimnames[0])), None
    if titles == [""]:
        titles = [label or "INDICES"]
    function = labelling(match_fun(FUN), "dd[x, ]")
    # Each result is boxed, to tell a function's None from that of an empty group.
    boxes = tapply(data, factors, lambda part: [function(part, *args, **kwargs)], simplify=False)
    levels = [f.levels for f in factors]
    cells = simplified(RList(NA if box is None else box[0] for box in boxes))
    if simplify and isinstance(cells, Vector):
        values = cells.values.reshape(list(map(len, levels)), order="F")
        return ByValue(values, cells.kind, levels, titles)
    results = RList((box and box[0] for box in boxes), boxes.element_names)
    return ByGroup.of(results, factors.with_names(titles))


def _headings(titles: Iterable[str], levels: Iterable[Iterable[object]]) -> list[str]:
    lines = [[f"{title}: {level}" for level in own] for title, own in zip(titles, levels)]
    return ["\n".join(group[::-1]) for group in itertools.product(*lines[::-1])]


@report.register
def _by_group(x: ByGroup, digits: int | None = None) -> str:
    return _in_turn(x._headings, x, digits)


@report.register
def _by_value(x: ByValue, digits: int | None = None) -> str:
    levels = [names for names in x.dimnames if names is not None]
    if x.titles is None or len(levels) < x.ndim:
        return report(Matrix(x.values, x.kind, x.dimnames), digits)
    return _in_turn(_headings(x.titles, levels), x, digits)


def _in_turn(headings: list[str], results: Iterable[object], digits: int | None) -> str:
    rule = f"\n{'-' * (settings.width * 3 // 4)}\n"
    return rule.join(f"{head}\n{report(x, digits)}" for head, x in zip(headings, results))
