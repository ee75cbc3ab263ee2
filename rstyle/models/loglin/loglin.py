"""`loglin`: a log-linear model, given by the margins that it fits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.base.arguments import as_elements, count, doubles, flag, number, text_vector, wrong_type
from rstyle.errors import RError, warn
from rstyle.format.nan import mark_undefined, quotient
from rstyle.format.numbers import format_number
from rstyle.numerics.contingency.proportional_fitting import (
    Margin,
    effects,
    fit_margins,
    implied_terms,
)
from rstyle.objects import Matrix, RList, Vector, as_r, as_vector
from rstyle.typing import ListLike, MatrixLike, VectorLike


@dataclass(frozen=True, eq=False)
class FittedTable:
    """A table and its expected counts. The cells that are not `possible` are structural zeros."""

    table: Matrix
    margins: Sequence[Margin]
    possible: np.ndarray
    expected: np.ndarray

    @classmethod
    def of(
        cls,
        table: Matrix,
        margins: Sequence[Margin],
        start: VectorLike | None,
        eps: float,
        iter: int,
        trace: bool,
    ) -> Self:
        counts = _cells(table, table.shape, "table")
        first = np.ones(table.shape) if start is None else _cells(start, table.shape, "start")
        eps = number(eps, "eps")
        expected, deviations = fit_margins(counts, margins, first, eps, count(iter, "iter", 1))
        if deviations and deviations[-1] >= eps:
            warn("algorithm did not converge; allow more iterations with 'iter'")
        if flag(trace, "print"):
            last = "".join(f": deviation {format_number(each)} " for each in deviations[-1:])
            print(f"{len(deviations)} iterations{last}")
        return cls(table, margins, first > 0, expected)

    @property
    def lrt(self) -> float:
        """The likelihood ratio statistic against the saturated model."""
        used = self.table.values * self.expected > 0
        counts = self.table.values[used]
        return 2 * math.fsum(counts * np.log(counts / self.expected[used]))

    @property
    def pearson(self) -> float:
        shares = quotient(np.square(self.table.values - self.expected), self.expected)
        return float(mark_undefined(math.fsum(shares[self.possible])))

    @property
    def df(self) -> float:
        """With no allowance for structural zeros."""
        shape = self.table.shape
        sizes = (math.prod(shape[i] - 1 for i in term) for term in implied_terms(self.margins))
        return float(self.table.size - sum(sizes))

    def margin_names(self) -> list[Vector]:
        """Each margin by the names of its dimensions, or else by their numbers."""
        if titles := self.table.titles:
            return [text_vector(titles[i] for i in margin) for margin in self.margins]
        return [Vector(np.add(margin, 1.0)) for margin in self.margins]

    def parameters(self) -> RList:
        terms = implied_terms(self.margins)
        intercept, *others = map(mark_undefined, effects(self.expected, terms))
        found: dict[str, object] = {"(Intercept)": float(intercept)}
        for term, values in zip(terms[1:], others):
            labels = [self.table.dimnames[i] for i in term]
            titles = self.table.titles and [self.table.titles[i] for i in term]
            name = ".".join(titles if titles and all(titles) else (str(i + 1) for i in term))
            found[name] = (
                Matrix(values, "double", labels, titles or None)
                if len(term) > 1
                else Vector(values, "double", labels[0])
            )
        return RList(found)


def _cells(x: object, shape: tuple[int, ...], argument: str) -> np.ndarray:
    values = doubles(x, argument)
    if len(values) != math.prod(shape):
        raise RError(f"'{argument}' must have the table's {math.prod(shape)} cells")
    if not ((np.isfinite(values) & (values >= 0)).all() and values.any()):
        raise RError(f"'{argument}' must hold counts: none negative or NA, and not all 0")
    return values.reshape(shape, order="F")


def axis_of(dimension: object, table: Matrix) -> int:
    """The axis that has this name, or this number from 1."""
    titles = table.titles or ()
    if dimension in titles:
        return titles.index(dimension)
    if dimension in range(1, table.ndim + 1):
        return int(number(dimension, "margin")) - 1
    known = ", ".join(filter(None, [*titles, f"1 to {table.ndim}"]))
    raise RError(f"the table has no dimension {dimension!r}; it has {known}")


def loglin(
    table: MatrixLike,
    margin: ListLike | None,
    start: VectorLike | None = None,
    fit: bool = False,
    eps: float = 0.1,
    iter: int = 20,
    param: bool = False,
    print_: bool = True,
) -> RList:
    """Fit a log-linear model to a table, by iterative proportional fitting.

    Parameters
    ----------
    table : table or array
        The counts.
    margin : list of vectors
        The margins to fit, each given by the numbers or the names of its dimensions.
    start : array, optional
        The first estimate. A cell that is 0 there is a structural zero.
    fit, param : bool
        Whether to give the fitted table, and the parameters.
    eps, iter : number
        The largest error allowed in a margin, and the most iterations.
    print_ : bool
        Whether to print the number of iterations.

    Returns
    -------
    RList
        The statistics `lrt` and `pearson`, their `df`, the `margin`, and what was asked for.

    Examples
    --------
    >>> loglin(data("UCBAdmissions"), [c(1, 3), c(2, 3)], print_=False).df
    6.0
    """
    counts = as_r(table)
    if not isinstance(counts, Matrix):
        raise wrong_type(counts, "table", "a table or an array")
    given = RList() if margin is None else as_elements(margin, "margin")
    margins = [tuple(axis_of(each, counts) for each in as_vector(one, "margin")) for one in given]
    if any(not each or len(set(each)) < len(each) for each in margins):
        raise RError("each margin must name some of the table's dimensions, and none twice")
    model = FittedTable.of(counts, margins, start, eps, iter, print_)
    found: dict[str, object] = {"lrt": model.lrt, "pearson": model.pearson, "df": model.df}
    found["margin"] = None if margin is None else RList(model.margin_names(), given.element_names)
    if flag(fit, "fit"):
        found["fit"] = counts.family(model.expected, "double", counts.dimnames, counts.titles)
    if flag(param, "param"):
        found["param"] = model.parameters()
    return RList(found)
