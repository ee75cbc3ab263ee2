"""Poisson trees, whose nodes predict a rate of events."""

import math

import numpy as np
import pandas as pd

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.formulas.variables import Variable
from rstyle.models.rpart.methods.method import (
    Method,
    Parms,
    cases_of,
    compact,
    finite_numbers,
    named_parms,
)
from rstyle.numerics.rpart.criteria import deviance
from rstyle.numerics.rpart.records import AMOUNT, POISSON, WEIGHT, Criterion, Tree
from rstyle.objects import Matrix, Vector

_ERRORS = ["deviance", "sqrt"]


class Poisson(Method):
    """Splits that lower the deviance, with each node's rate shrunk towards the overall rate."""

    name = "poisson"
    title = "Rates regression tree"

    def __init__(
        self, response: Variable, weights: np.ndarray, offset: np.ndarray | None, parms: Parms
    ) -> None:
        self.times, events = _times_and_events(response, offset)
        self.cases = cases_of(events, weights, self.times * weights)
        shrink, self._error = _read_parms(parms)
        self.parms = Vector(
            np.array([shrink, _ERRORS.index(self._error) + 1.0]), names=["shrink", "method"]
        )
        self.criterion = Criterion.without_classes(POISSON, 1 / shrink**2 if shrink else 0.0)

    def y(self, names: pd.Index | None) -> Matrix:
        return Matrix(np.column_stack([self.times, self.cases["y"]]), dimnames=[names, ["", "y"]])

    def loss(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        events, times = self.cases["y"][rows], self.times[rows]
        if self._error == "sqrt":
            return (np.sqrt(events) - np.sqrt(values * times)) ** 2
        return deviance(POISSON, events, times, values)

    def residuals(self, tree: Tree, row_nodes: np.ndarray, type: str) -> np.ndarray:
        events, rates = self.cases["y"], tree.nodes["value"][row_nodes]
        expected = rates * self.times
        if type == "usual":
            return events - expected
        if type == "pearson":
            return (events - expected) / np.sqrt(np.where(expected == 0, math.inf, expected))
        squares = np.maximum(deviance(POISSON, events, self.times, rates), 0)
        return np.sign(events - expected) * np.sqrt(squares)

    def yval2(self, tree: Tree) -> dict[str, np.ndarray]:
        return {"1": tree.nodes["value"], "2": tree.tallies[:, AMOUNT]}

    def summaries(self, tree: Tree, shown: np.ndarray, digits: int) -> list[str]:
        nodes, tallies = tree.nodes[shown], tree.tallies[shown]
        columns = (tallies[:, AMOUNT], nodes["value"], nodes["risk"] / tallies[:, WEIGHT])
        return [
            f"  events={events},  estimated rate={rate} , mean deviance={error}"
            for events, rate, error in zip(*(compact(column, digits) for column in columns))
        ]

    def captions(self, tree: Tree, digits: int, use_n: bool) -> list[str]:
        rates = compact(tree.nodes["value"], digits)
        if not use_n:
            return rates
        events = compact(tree.tallies[:, AMOUNT], digits)
        return [f"{rate}\n{count}/{n}" for rate, count, n in zip(rates, events, tree.sizes)]


def exposures(response: Variable | None, offset: np.ndarray | None, rows: int) -> np.ndarray:
    """The time for which each row was watched: any first column, times the offset's exponential."""
    times = response.values[:, 0] if isinstance(response, Matrix) else np.ones(rows)
    return times * (1.0 if offset is None else np.exp(offset))


def _times_and_events(
    response: Variable, offset: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    y = finite_numbers(response, Poisson.name)
    if y.ndim == 2 and y.shape[1] != 2:
        raise RError("the response must be counts, or two columns as in cbind(time, events)")
    times, events = exposures(response, offset, len(y)), y[:, 1] if y.ndim == 2 else y
    if (times <= 0).any():
        raise RError("Observation time must be > 0")
    if (events < 0).any():
        raise RError("Number of events must be >= 0")
    return times, events


def _read_parms(parms: Parms) -> tuple[float, str]:
    """The prior's coefficient of variation, and the error that cross-validation uses."""
    if isinstance(parms, int | float):
        parms = {"shrink": parms}
    parts = {} if parms is None else named_parms(parms, ["method", "shrink"])
    error = parts.get("method", "deviance")
    error = match_arg(
        "deviance" if error == 1 else "sqrt" if error == 2 else error, _ERRORS, "method"
    )
    shrink = number(parts.get("shrink", error == "deviance"), "shrink")
    if shrink < 0:
        raise RError(f"'shrink' must not be negative, but is {shrink:g}")
    return shrink, error
