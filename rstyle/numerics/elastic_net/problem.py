"""The data and the settings of a fit, which all its folds share."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Union

import numpy as np

from rstyle.numerics.elastic_net.descent import Columns

if TYPE_CHECKING:
    from scipy.sparse import csc_array

DenseOrSparse = Union[np.ndarray, "csc_array"]

NO_ROWS = slice(0, 0)


class Control(NamedTuple):
    """When to stop, under the names and defaults of R's `glmnet.control`."""

    thresh: float = 1e-7
    maxit: float = 100_000
    dfmax: float = np.inf
    pmax: float = np.inf
    fdev: float = 1e-5
    devmax: float = 0.999
    mnlam: float = 5
    eps: float = 1e-6
    big: float = 9.9e35
    pmin: float = 1e-9
    exmx: float = 250.0


class Settings(NamedTuple):
    """glmnet's arguments. An infinite penalty factor excludes its column."""

    family: str
    alpha: float
    lambdas: np.ndarray | None
    nlambda: int
    lambda_min_ratio: float | None
    standardize: bool
    intercept: bool
    penalty_factors: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    by_covariance: bool
    bounds_curvature: bool
    control: Control


@dataclass(frozen=True, eq=False)
class Problem:
    """`x` is column-major, and `origin` has been taken from its rows to keep sums accurate.

    `y` and `offset` have a row for each linear predictor. A class is given by its proportions.
    """

    x: DenseOrSparse
    origin: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    offset: np.ndarray

    @classmethod
    @np.errstate(invalid="ignore")
    def of(
        cls,
        x: DenseOrSparse,
        y: np.ndarray,
        weights: np.ndarray,
        offset: np.ndarray,
        order: np.ndarray | None = None,
    ) -> "Problem":
        """The problem with its rows in a given `order`, so that each fold can be a slice."""
        if order is not None:
            y, weights, offset = y[:, order], weights[order], offset[:, order]
        if not isinstance(x, np.ndarray):
            x = x if order is None else x[order]
            return cls(x, np.zeros(x.shape[1]), y, weights, offset)
        columns = np.array(x.T, order="C") if order is None else x.T.take(order, axis=1)
        origin = columns.mean(axis=1)
        columns -= origin[:, None]
        return cls(columns.T, origin, y, weights, offset)

    @property
    def is_finite(self) -> bool:
        """Whether `x` is free of NA and infinity, which would show in the means of a dense one."""
        return bool(
            np.isfinite(self.origin if isinstance(self.x, np.ndarray) else self.x.data).all()
        )

    def columns(self, centres: np.ndarray, scales: np.ndarray) -> Columns:
        """`x` as the sweeps read it."""
        x = self.x
        if isinstance(x, np.ndarray):
            starts = np.arange(x.shape[1] + 1) * len(x)
            return Columns(x.ravel("F"), np.empty(0, np.uint32), starts, centres, scales)
        rows = x.indices.astype(np.int32, copy=False).view(np.uint32)
        return Columns(x.data, rows, x.indptr.astype(np.int64), centres, scales)

    def moments(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weighted sum of each column, and of its squares."""
        x = self.x
        if isinstance(x, np.ndarray):
            return weights @ x, np.einsum("i,ij,ij->j", weights, x, x)
        return weights @ x, weights @ x.power(2)

    @cached_property
    def y_origin(self) -> float:
        """What `cross_products` takes from the response, to keep its sums accurate."""
        return float(np.mean(self.y[0] - self.offset[0]))

    def cross_products(self, rows: slice) -> np.ndarray:
        """The weighted cross products of `[x, 1, y - offset - y_origin]` over some rows."""
        x, weights = self.x[rows], self.weights[rows]
        others = np.array([np.ones(len(weights)), self.y[0, rows] - self.offset[0, rows]])
        others[1] -= self.y_origin
        weighted = x if (weights == 1).all() else x * weights[:, None]
        inner = x.T @ weighted
        inner = inner if isinstance(inner, np.ndarray) else inner.toarray()
        border = others @ weighted
        return np.block([[inner, border.T], [border, (others * weights) @ others.T]])
