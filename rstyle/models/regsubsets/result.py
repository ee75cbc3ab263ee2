"""The subsets that a search found."""

import string
from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.regsubsets.workspace import best_of_each_size, factorisation
from rstyle.numerics.subsets.selection import DependentError, Search, Selection, select
from rstyle.objects import Factor, Matrix, Positions, Vector, as_vector


def column_names(training: ModelData) -> list[str]:
    """Columns without names have letters or, if there are too many, numbers."""
    width, letters = training.x.width, string.ascii_lowercase
    numbers = [str(j + 1) for j in range(width)]
    return training.x.names or (list(letters[:width]) if width <= len(letters) else numbers)


def _column_order(search: Search, width: int) -> list[int]:
    free = sorted(set(range(width)).difference(search.forced_in, search.forced_out))
    return [*search.forced_in, *free, *search.forced_out]


def _design(x: np.ndarray, search: Search) -> np.ndarray:
    """The columns in the order of a `Selection`."""
    design = np.ones((len(x), search.intercept + x.shape[1]), order="F")
    design[:, int(search.intercept) :] = x[:, _column_order(search, x.shape[1])]
    return design


def _response(training: ModelData) -> np.ndarray:
    """As in R, a factor stands for its codes, but only where they have a meaning."""
    y = training.y
    if isinstance(y, Factor) and (y.ordered or len(y.levels) == 2) and y.codes.min() >= 0:
        return y.codes + 1.0
    if (values := training.numeric_response()).ndim > 1:
        raise RError("regsubsets takes a response of one column")
    return values


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SubsetsFit(Fit):
    """The best subsets of each size. `summary` gives their statistics."""

    r_class = "regsubsets"
    components = (
        *("np", "nrbar", "d", "rbar", "thetab", "first", "last", "vorder", "tol", "rss", "bound"),
        *("nvmax", "ress", "ir", "nbest", "lopt", "il", "ier", "xnames", "method", "force.in"),
        *("force.out", "sserr", "intercept", "lindep", "nullrss", "nn", "call"),
    )

    search: Search
    selection: Selection

    @classmethod
    def of(cls, training: ModelData, search: Search, call: Call) -> Self:
        """Make the search."""
        x, y = _design(training.x.finite_array("x", "F"), search), _response(training)
        try:
            selection = select(x, y, training.weights, search)
        except DependentError:
            raise RError(
                "the intercept and the columns in 'force_in' must be linearly independent, "
                "and must not determine every other column"
            ) from None
        return cls(call=call, training=training, search=search, selection=selection)

    def statistics(self, df: float | None = None) -> dict[str, np.ndarray]:
        """For each subset, R's rsq, rss, adjr2, cp and bic, given the total degrees of freedom."""
        rss, rows = self.selection.rss, self.nn if df is None else df + self.intercept
        sizes = np.array([len(subset) for subset in self.selection.subsets])
        searched = len(self.selection.order) - len(self.search.forced_out)
        with np.errstate(all="ignore"):
            left, variance = rss / self.nullrss, np.divide(self.sserr, rows - searched)
            return {
                "rsq": 1 - left,
                "rss": rss,
                "adjr2": 1 - left * (rows - self.intercept) / (rows - sizes),
                "cp": rss / variance - rows + 2 * sizes,
                "bic": rows * np.log(left) + sizes * np.log(rows),
            }

    def membership(self) -> np.ndarray:
        """By subset and column, whether it is in."""
        cells = np.zeros((len(self.selection.subsets), len(self.selection.order)), bool)
        for row, subset in zip(cells, self.selection.subsets):
            row[subset] = True
        return cells

    @property
    def least_bic(self) -> int:
        """The subset, from 0, that serves where none is named."""
        return int(self.statistics()["bic"].argmin())

    def predictions(self, cases: ModelData, model: int) -> np.ndarray:
        """By the subset at a position from 0."""
        subset = self.selection.subsets[model]
        beta = self.selection.full.restricted(subset).coefficients()
        return _design(cases.x.values[:], self.search)[:, subset] @ beta

    def refit(self, training: ModelData) -> Self:
        return self.of(training, self.search, self.call)

    def predict_response(self, cases: ModelData) -> Vector:
        """By the subset with the least BIC."""
        return Vector(self.predictions(cases, self.least_bic))

    @property
    def xnames(self) -> Vector:
        names = column_names(self.training)
        ordered = [names[j] for j in _column_order(self.search, len(names))]
        return as_vector(["(Intercept)"] * self.intercept + ordered)

    @property
    def vorder(self) -> Positions:
        """The columns in their order of entry, after forward or backward selection."""
        return Positions(self.selection.order + 1)

    @property
    def rss(self) -> Vector:
        """For the first so many columns of `vorder`."""
        return Vector(self.selection.leading_rss()[1:])

    d = property(lambda self: Vector(factorisation(self.selection).d))
    rbar = property(lambda self: Vector(factorisation(self.selection).rbar))
    thetab = property(lambda self: Vector(factorisation(self.selection).thetab))
    tol = property(lambda self: Vector(factorisation(self.selection).tol))
    ress = property(lambda self: Matrix(best_of_each_size(self.selection, self.search)[0]))
    lopt = property(lambda self: Matrix(best_of_each_size(self.selection, self.search)[1]))
    first = property(lambda self: 1 + self.intercept + len(self.search.forced_in))
    last = property(lambda self: self.np - len(self.search.forced_out))
    nrbar = property(lambda self: len(self.rbar))
    ir = property(lambda self: self.nvmax)
    il = property(lambda self: len(self.lopt))
    ier = 0  # A search that fails raises.

    @property
    def nvmax(self) -> int:
        """With the intercept."""
        return self.selection.largest + self.intercept

    @property
    def bound(self) -> Vector:
        """What a subset of each size had to beat."""
        return Vector(np.pad(self.ress.values[:, -1], (0, self.np - self.nvmax)))

    @property
    def nbest(self) -> int:
        return self.search.each

    @property
    def method(self) -> str:
        return "'sequential replacement'" if self.search.method == "seqrep" else self.search.method

    @property
    def force_in(self) -> Vector:
        return self._by_column(np.arange(1, self.np + 1) < self.first)

    @property
    def force_out(self) -> Vector:
        return self._by_column(np.arange(1, self.np + 1) > self.last)

    def _by_column(self, marks: np.ndarray) -> Vector:
        """As in R, the intercept has no name here."""
        return Vector(marks, names=[""] * self.intercept + list(self.xnames)[self.intercept :])

    @property
    def sserr(self) -> float:
        """The residual sum of squares with every column."""
        return self.selection.full.residual_squares

    @property
    def intercept(self) -> bool:
        return self.search.intercept

    @property
    def lindep(self) -> Vector:
        return Vector(self.selection.is_dependent)

    @property
    def nullrss(self) -> float:
        """The residual sum of squares with at most the intercept."""
        return self.sserr + float(
            np.square(self.selection.full.effects[int(self.intercept) :]).sum()
        )

    @property
    def nn(self) -> int:
        return len(self.training)

    # Last, since within the class it hides numpy.
    @property
    def np(self) -> int:
        """The number of columns, with the intercept."""
        return len(self.selection.order)
