"""A support vector machine, as libsvm solves it, and its decision values."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.numerics.parallel import in_threads, on_one_team, row_blocks, steady_rounding
from rstyle.numerics.progress import with_progress
from rstyle.numerics.svm.waiting import fitted
from rstyle.numerics.typing import Floats, Indices

TYPES = (
    *("C-classification", "nu-classification", "one-classification"),
    *("eps-regression", "nu-regression"),
)
KERNELS = {"linear": "linear", "polynomial": "poly", "radial": "rbf", "sigmoid": "sigmoid"}
"""R's name for each kernel, and scikit-learn's."""

_KERNEL_CELLS_PER_BLOCK = 1 << 17
_LIBSVM_ITERATIONS = 10_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Problem:
    """What libsvm is asked to solve. `weights` multiply the cost, by the label of a class."""

    type: str
    kernel: str
    degree: int
    gamma: float
    coef0: float
    cost: float
    nu: float
    epsilon: float
    tolerance: float
    cachesize: float
    shrinking: bool
    weights: Mapping[int, float] = field(default_factory=dict)

    @property
    def classifies(self) -> bool:
        return self.type in TYPES[:2]

    @property
    def regresses(self) -> bool:
        return self.type in TYPES[3:]


@dataclass(frozen=True, eq=False)
class Machine:
    """libsvm's model. Classes go in the order of `labels`, which is that of first appearance.

    The support vectors are grouped by class, with `counts` in each. `coefs` has a column for each
    of the other classes that a vector is set against, and `rho` an entry for each pair.
    """

    problem: Problem
    index: Indices
    vectors: Floats
    coefs: Floats
    rho: Floats
    labels: Indices
    counts: Indices

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The places in `labels` of the two classes that each decision value compares."""
        return list(itertools.combinations(range(len(self.labels)), 2))

    @cached_property
    def _coefs_by_pair(self) -> Floats:
        if not self.problem.classifies:
            return self.coefs
        of_class = np.arange(len(self.labels)).repeat(self.counts)
        spread = np.zeros((len(self.vectors), len(self.rho)))
        for column, (i, j) in zip(spread.T, self.pairs):
            column[of_class == i] = self.coefs[of_class == i, j - 1]
            column[of_class == j] = self.coefs[of_class == j, i]
        return spread

    @on_one_team
    def decision_values(self, x: Floats) -> Floats:
        """A column for each pair of classes, positive for the first; otherwise one column."""
        steady_rounding(max(len(x), x.shape[1]) * len(self.vectors))
        coefs = self._coefs_by_pair
        if self.problem.kernel == "linear" or not len(self.vectors) or not len(x):
            return x @ (self.vectors.T @ coefs) - self.rho
        # Distances are found from products, which keep more digits near the origin.
        centre = self.vectors.mean(axis=0) if self.problem.kernel == "radial" else 0
        kernel = _kernel_with(self.problem, self.vectors - centre)

        def of_block(rows: slice) -> Floats:
            return kernel(x[rows] - centre) @ coefs

        blocks = row_blocks(len(x), 16 + _KERNEL_CELLS_PER_BLOCK // len(self.vectors))
        parts = with_progress(in_threads(of_block, blocks), "predict", len(blocks))
        return np.concatenate(list(parts)) - self.rho

    def squared_norm(self) -> float:
        """Of a two-class or regression machine's weights, in libsvm's single-precision kernel."""
        vectors, coefs = self.vectors, self.coefs[:, 0]
        kernel, total = _kernel_with(self.problem, vectors), 0.0
        for rows in row_blocks(len(vectors), 16 + _KERNEL_CELLS_PER_BLOCK // max(len(vectors), 1)):
            cells = kernel(vectors[rows]).astype(np.float32)
            total += float(coefs[rows] @ (cells @ coefs))
        return total

    def outcomes(self, decisions: Floats) -> np.ndarray:
        """The label with most votes, the first of any tied; a value; or whether a row is usual."""
        if not self.problem.classifies:
            return decisions[:, 0] if self.problem.regresses else decisions[:, 0] > 0
        votes = np.zeros((len(decisions), len(self.labels)), dtype=np.intp)
        for for_first, (i, j) in zip(decisions.T > 0, self.pairs):
            votes[:, i] += for_first
            votes[:, j] += ~for_first
        return self.labels[votes.argmax(axis=1)]

    def predict(self, x: Floats) -> np.ndarray:
        """The outcome at each row of `x`."""
        return self.outcomes(self.decision_values(x))


def _kernel_with(problem: Problem, vectors: Floats) -> Callable[[Floats], Floats]:
    """The function that gives the kernel between some rows and each of `vectors`."""
    if problem.kernel != "radial":
        return lambda x: _of_products(problem, x @ vectors.T)
    # One product gives the exponent, since -|x - v|^2 = (x, 1, |x|^2) . (2 v, -|v|^2, -1).
    squares, ones = np.square(vectors).sum(axis=1), np.ones(len(vectors))
    extended = problem.gamma * np.vstack([2 * vectors.T, -squares, -ones])

    def radial(x: Floats) -> Floats:
        cells = np.column_stack([x, np.ones(len(x)), np.square(x).sum(axis=1)]) @ extended
        return np.exp(cells, out=cells)

    return radial


def _of_products(problem: Problem, cells: Floats) -> Floats:
    if problem.kernel == "linear":
        return cells
    cells *= problem.gamma
    cells += problem.coef0
    return np.tanh(cells, out=cells) if problem.kernel == "sigmoid" else cells**problem.degree


def solve(problem: Problem, x: Floats, y: np.ndarray) -> Machine:
    """The machine for finite rows `x`, with whole-number labels or a numeric response `y`."""
    labels = counts = np.empty(0, dtype=np.intp)
    if problem.classifies:
        # libsvm stops at a tolerance, so its answer depends on the order of the classes.
        y, labels = pd.factorize(y)
        if len(labels) < 2:  # As in a small fold: there is nothing to separate.
            return Machine(
                problem, counts, x[:0], np.empty((0, 0)), np.empty(0), labels, 0 * labels
            )
    try:
        solver = fitted(_solver(problem, labels, len(x)), x, y)
    except ValueError as error:
        raise RError(f"libsvm cannot fit this model: {error}") from None
    sign = -1 if len(labels) == 2 else 1  # scikit-learn turns two classes round.
    index = solver.support_.astype(np.intp)
    if problem.classifies:
        counts = solver.n_support_.astype(np.intp)
    coefs, rho = sign * solver.dual_coef_.T, -sign * solver.intercept_
    return Machine(problem, index, x[index], coefs, rho, labels, counts)


def _solver(problem: Problem, labels: Indices, rows: int) -> Any:
    from sklearn import svm

    shared = {
        "kernel": KERNELS[problem.kernel],
        "degree": problem.degree,
        "gamma": problem.gamma,
        "coef0": problem.coef0,
        "tol": problem.tolerance,
        "cache_size": problem.cachesize,
        "shrinking": problem.shrinking,
        "max_iter": max(_LIBSVM_ITERATIONS, 100 * rows),
    }
    # Without a seed of its own, scikit-learn would take one from numpy's global generator.
    match problem.type:
        case "C-classification":
            weights = {place: problem.weights.get(label, 1) for place, label in enumerate(labels)}
            given = weights if problem.weights else None
            return svm.SVC(C=problem.cost, class_weight=given, random_state=0, **shared)
        case "nu-classification":
            return svm.NuSVC(nu=problem.nu, random_state=0, **shared)
        case "one-classification":
            return svm.OneClassSVM(nu=problem.nu, **shared)
        case "eps-regression":
            return svm.SVR(C=problem.cost, epsilon=problem.epsilon, **shared)
    return svm.NuSVR(C=problem.cost, nu=problem.nu, **shared)
