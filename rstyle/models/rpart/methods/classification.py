"""Classification trees, whose nodes predict a class and give each class a probability."""

import math

import numpy as np
import pandas as pd

from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.format.text import pad_all
from rstyle.formulas.variables import Variable
from rstyle.models.rpart.methods.method import Method, Parms, cases_of, compact, named_parms
from rstyle.models.trees.printing import joined_rows
from rstyle.numerics.rpart.records import AMOUNT, GINI, INFORMATION, WEIGHT, Criterion, Tree
from rstyle.objects import Factor, Matrix, RList, Vector, as_factor
from rstyle.typing import VectorLike

_INDICES = ["gini", "information"]
_MOST_CLASSES = 5000
_MOST_CLASSES_IN_FULL = 4


class Classification(Method):
    """Splits that lower Gini's index or the entropy, under priors and losses."""

    name = "class"
    title = "Classification tree"
    legend = "node), split, n, loss, yval, (yprob)"

    def __init__(
        self, response: Variable, weights: np.ndarray, offset: np.ndarray | None, parms: Parms
    ) -> None:
        codes, self.levels = _read_classes(response, offset)
        counts = np.bincount(codes, weights)
        parts = {} if parms is None else named_parms(parms, ["prior", "loss", "split"])
        prior = _read_prior(parts.get("prior"), counts)
        loss = _read_loss(parts.get("loss"), len(counts))
        index = _read_index(parts.get("split", "gini"))
        names = None if "prior" in parts else [str(k + 1) for k in range(len(counts))]
        self.parms = RList(
            {"prior": Vector(prior, names=names), "loss": Matrix(loss), "split": index + 1.0}
        )
        kind = (GINI, INFORMATION)[index]
        self.criterion = _criterion(kind, prior, loss, counts / weights.cumsum()[-1])
        self.cases = cases_of(1.0, weights, self.criterion.scales[codes] * weights, codes)
        self.times = np.ones(len(codes))
        self._prior_per_count = prior / np.where(counts, counts, 1)

    def y(self, names: pd.Index | None) -> Vector:
        return Vector(self.cases["category"] + 1)

    def loss(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        true = self.cases["category"][rows]
        return self.criterion.loss[true, values.astype(np.intp)] * self.criterion.priors[true]

    def residuals(self, tree: Tree, row_nodes: np.ndarray, type: str) -> np.ndarray:
        true = self.cases["category"]
        if type == "usual":
            return self.criterion.loss[true, self.codes(tree)[row_nodes]]
        fitted = self.probabilities(tree)[row_nodes, true]
        return (1 - fitted) / fitted if type == "pearson" else -2 * np.log(fitted)

    def observed(self) -> Factor:
        return Factor.of(self.cases["category"], self.levels)

    def expected(self, tree: Tree, nodes: np.ndarray, times: np.ndarray) -> Factor:
        return Factor.of(self.codes(tree)[nodes], self.levels)

    def codes(self, tree: Tree) -> np.ndarray:
        """Each node's class, from 0."""
        return tree.nodes["value"].astype(np.intp)

    def probabilities(self, tree: Tree) -> np.ndarray:
        """Nodes by classes, up to the last class that the data has."""
        joint = tree.tallies[:, AMOUNT:] * self._prior_per_count
        with np.errstate(invalid="ignore"):
            # Shares such as 3/8 print as R prints them only if the sum is exact.
            return joint / np.array([math.fsum(row) for row in joint.tolist()])[:, None]

    def yval(self, tree: Tree) -> np.ndarray:
        return tree.nodes["value"] + 1

    def yval2(self, tree: Tree) -> dict[str, np.ndarray]:
        columns = [self.yval(tree), *tree.tallies[:, AMOUNT:].T, *self.probabilities(tree).T]
        named = {f"V{j}": column for j, column in enumerate(columns, start=1)}
        return named | {"nodeprob": self._node_probabilities(tree)}

    def printed(self, tree: Tree, digits: int, nsmall: int) -> list[str]:
        shares = self.probabilities(tree)
        if shares.shape[1] <= _MOST_CLASSES_IN_FULL:
            cells = format_numbers(shares.ravel(), digits, nsmall)
        else:
            cells = compact(shares.ravel(), 2)
        rows = joined_rows(cells, shares.shape[1], " ")
        return [f"{name} ({row})" for name, row in zip(self._names(tree), rows)]

    def summaries(self, tree: Tree, shown: np.ndarray, digits: int) -> list[str]:
        counts, reach = tree.tallies[shown, AMOUNT:], self._node_probabilities(tree)[shown]
        losses = tree.nodes["risk"][shown] / (tree.tallies[0, WEIGHT] * reach)
        shares = self.probabilities(tree)[shown]
        columns = (
            pad_all(self.levels[code] for code in self.codes(tree)[shown]),
            compact(losses, digits),
            compact(reach, digits),
            joined_rows([f"{count:5g}" for count in counts.flat], counts.shape[1], " "),
            joined_rows([f"{share:5.3f}" for share in shares.flat], counts.shape[1], " "),
        )
        return [
            f"  predicted class={name}  expected loss={loss}  P(node) ={chance}\n"
            f"    class counts: {count}\n   probabilities: {share}"
            for name, loss, chance, count, share in zip(*columns)
        ]

    def captions(self, tree: Tree, digits: int, use_n: bool) -> list[str]:
        names, counts = self._names(tree), tree.tallies[:, AMOUNT:]
        if not use_n:
            return names
        rows = joined_rows(compact(counts.flat, digits), counts.shape[1], "/")
        return [f"{name}\n{row}" for name, row in zip(pad_all(names), rows)]

    def _names(self, tree: Tree) -> list[str]:
        return [self.levels[code] for code in self.codes(tree)]

    def _node_probabilities(self, tree: Tree) -> np.ndarray:
        weights = (tree.tallies[:, AMOUNT:] * self.criterion.priors).cumsum(axis=1)[:, -1]
        return weights / tree.tallies[0, WEIGHT]


def _read_classes(response: Variable, offset: np.ndarray | None) -> tuple[np.ndarray, list[str]]:
    if offset is not None:
        raise RError("No offset allowed in classification models")
    if isinstance(response, Matrix):
        raise RError('method "class" needs a response of one column')
    factor = as_factor(response)
    codes = factor.codes.astype(np.intp)
    if codes.min() < 0:
        raise RError("the response has missing values; leave those rows out")
    if codes.max() >= _MOST_CLASSES:
        raise RError(
            f"the response has {codes.max() + 1} classes and the limit is {_MOST_CLASSES}; "
            'for a numeric response use method="anova"'
        )
    return codes, factor.levels


def _read_prior(given: VectorLike | None, counts: np.ndarray) -> np.ndarray:
    if given is None:
        return counts / math.fsum(counts)
    prior = doubles(given, "prior").copy()
    if not math.isclose(math.fsum(prior), 1):
        raise RError(f"Priors must sum to 1, not {math.fsum(prior):g}")
    if (prior < 0).any():
        raise RError("Priors must be >= 0")
    if len(prior) != len(counts):
        raise RError(f"Wrong length for priors: {len(prior)} for {len(counts)} classes")
    return prior


def _read_loss(given: VectorLike | None, classes: int) -> np.ndarray:
    if given is None:
        return 1 - np.eye(classes)
    cells = doubles(given, "loss")
    if len(cells) != classes**2:
        raise RError(f"Wrong length for loss matrix: it must be {classes} by {classes}")
    loss = cells.reshape(classes, classes).T.copy()
    if loss.diagonal().any():
        raise RError("Loss matrix must have zero on diagonals")
    if not ((loss >= 0) & np.isfinite(loss)).all():
        raise RError("Loss matrix cannot have negative, infinite or missing elements")
    if classes > 1 and not loss.any(axis=1).all():
        raise RError("Loss matrix has a row of zeros")
    return loss


def _read_index(given: VectorLike | None) -> int:
    if isinstance(given, int | float) and given in (1, 2):  # as a fit's own `parms` holds it
        return int(given) - 1
    return _INDICES.index(match_arg(given, _INDICES, "split"))


def _criterion(kind: int, prior: np.ndarray, loss: np.ndarray, shares: np.ndarray) -> Criterion:
    """Splits are judged under priors altered by the loss of getting each class wrong."""
    seen, stakes = shares > 0, prior[:, None] * loss
    with np.errstate(all="ignore"):
        scales = stakes.cumsum(axis=1)[:, -1] / (stakes.cumsum()[-1] * shares)
        scales = np.where(seen & stakes.any(), scales, 0.0)
        return Criterion(kind, scales, np.where(seen, prior / shares, 0.0), loss)
