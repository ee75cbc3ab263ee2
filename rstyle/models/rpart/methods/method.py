"""What the rest of rpart needs from a kind of response."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

import numpy as np
import pandas as pd

from rstyle.errors import RError, did_you_mean
from rstyle.formulas.variables import Variable
from rstyle.models.trees.printing import significant
from rstyle.numerics.rpart.records import CASE, Criterion, Tree
from rstyle.objects import Factor, Matrix, RList, Vector, as_r
from rstyle.typing import ListLike, VectorLike

Parms = ListLike | VectorLike | None

_LARGEST = 1e140


class Method(ABC):
    """A response, with the way to judge, predict and describe nodes that hold it."""

    name: ClassVar[str]
    title: ClassVar[str]
    legend: ClassVar[str] = "node), split, n, deviance, yval"

    criterion: Criterion
    cases: np.ndarray
    times: np.ndarray
    parms: RList | Vector | None = None

    @abstractmethod
    def y(self, names: pd.Index | None) -> Vector | Matrix:
        """The response as the fit's component `y`."""

    @abstractmethod
    def loss(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        """The loss, in cross-validation, of predicting `values` for `rows`."""

    @abstractmethod
    def residuals(self, tree: Tree, row_nodes: np.ndarray, type: str) -> np.ndarray:
        """Each row's residual, given the node at which it ends."""

    @abstractmethod
    def summaries(self, tree: Tree, shown: np.ndarray, digits: int) -> list[str]:
        """What `summary` says of each node that is shown."""

    @abstractmethod
    def captions(self, tree: Tree, digits: int, use_n: bool) -> list[str]:
        """What a plot writes at each node."""

    def observed(self) -> Factor | Vector:
        """The response as predictions are compared with it."""
        return Vector(self.cases["y"].copy())

    def expected(self, tree: Tree, nodes: np.ndarray, times: np.ndarray) -> Factor | Vector:
        """What the tree expects of rows at `nodes`, on the scale of `observed`."""
        return Vector(tree.nodes["value"][nodes] * times)

    def yval(self, tree: Tree) -> np.ndarray:
        """Each node's prediction as a number."""
        return tree.nodes["value"]

    def yval2(self, tree: Tree) -> dict[str, np.ndarray]:
        """The columns of each node's full response, where there is more than `yval`."""
        return {}

    def printed(self, tree: Tree, digits: int, nsmall: int) -> list[str]:
        """Each node's prediction in the printout."""
        return significant(tree.nodes["value"], digits)


def cases_of(
    y: np.ndarray | float, weights: np.ndarray, masses: np.ndarray, categories: np.ndarray | int = 0
) -> np.ndarray:
    """The rows as the growing code reads them."""
    cases = np.empty(len(weights), CASE)
    cases["y"], cases["weight"], cases["mass"], cases["category"] = y, weights, masses, categories
    return cases


def finite_numbers(response: Variable, method: str) -> np.ndarray:
    """The cells of a response that has to be numeric; a factor gives its codes, as in R."""
    cells = response.numbers() if isinstance(response, Factor) else response
    if cells.kind == "character":
        raise RError(f'method "{method}" needs a numeric response')
    values = cells.values.astype(np.float64)
    if not np.isfinite(values).all():
        raise RError("the response has infinite or missing values; leave those rows out")
    if np.abs(values).max() > _LARGEST:
        raise RError(
            f"the response has values beyond {_LARGEST:g}, too large to square; rescale it"
        )
    return values


def named_parms(parms: Parms, known: list[str]) -> dict[str, VectorLike]:
    """The parts of `parms` under their full names."""
    listed = as_r(parms)
    if isinstance(listed, Vector) and listed.names is not None:
        listed = RList(listed, listed.names)
    if not isinstance(listed, RList) or "" in listed:
        raise RError(f"'parms' must be a list with names among {', '.join(known)}")
    parts = {}
    for name, value in listed.items():
        matches = [full for full in known if full.startswith(name)]
        if len(matches) != 1:
            raise RError(f"'parms' component not matched: {name}{did_you_mean(name, known)}")
        parts[matches[0]] = value
    return parts


def compact(values: Iterable[float], digits: int) -> list[str]:
    """Each number on its own in C's %g notation."""
    return [f"{x:.{digits}g}".replace("nan", "NaN").replace("inf", "Inf") for x in values]
