"""Finds a term whose value in one row depends on the other rows, as `I(x - mean(x))` does.

Such a term means something else on new data. No list of functions could tell of the user's own, so
the term is evaluated again on a few training rows alone, to see whether their values change.
"""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.variables import Variable, taken
from rstyle.objects import Factor, as_factor
from rstyle.objects.storage import coerce
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_RUN_LENGTH = 5
_TOLERANCE = 1e-5  # As a share of a term's range, above the rounding of single precision.
_ROWWISE_OPERATORS = words("+ - * / ^ %% %/% == != < <= > >= & |")
_ROWWISE_FUNCTIONS = words("""
    abs as.factor bs c C cbind center cos cut exp factor I ifelse is.na log log10 log1p log2 ns
    offset pmax pmin poly Q relevel round scale sin sqrt standardize
""")

Inputs = Mapping[str, Variable]


def is_plainly_rowwise(node: n.Node, own_names: Container[str]) -> bool:
    """Whether a term can go unchecked: it calls only row-by-row functions and stateful ones."""
    for part in n.walk(node):
        match part:
            case n.Call(n.Name(name)) if name not in own_names:
                if name.removeprefix("np.") not in _ROWWISE_FUNCTIONS:
                    return False
            case n.Binary(op) if op not in _ROWWISE_OPERATORS:
                return False
            case n.Call() | n.Index() | n.Verbatim():
                return False
    return True


@dataclass(eq=False)
class RowCheck:
    """Tells whether new data would change a term's meaning.

    Each of `runs` evaluates it again on a few training rows. The first prediction or pickle calls
    them to settle whether it `is_dependent`. `checksum` is of all the training rows.
    """

    checksum: np.ndarray
    is_dependent: bool = False
    runs: Sequence[Callable[[], bool]] = ()

    @classmethod
    def of(cls, inputs: Inputs, cells: Variable, evaluate: Callable[[Inputs], Variable]) -> Self:
        values, numbers = _numbers(cells), _input_numbers(inputs)
        finite = values[np.isfinite(values)]
        tolerance = _TOLERANCE * np.ptp(finite) if finite.size else 0.0
        runs = [
            partial(_changes, taken(inputs, rows), values[rows], tolerance, evaluate)
            for rows in _telling_runs(numbers, values)
        ]
        return cls(_checksum(numbers, values), runs=runs)

    def would_change(self, inputs: Inputs, cells: Variable) -> bool:
        """Whether the `cells` that came of new `inputs` mean something else than in training."""
        if not self._settled():
            return False
        checksum = _checksum(_input_numbers(inputs), _numbers(cells))
        return not np.allclose(checksum, self.checksum, rtol=1e-10, atol=0)

    def __reduce__(self) -> tuple[type, tuple[np.ndarray, bool]]:
        return RowCheck, (self.checksum, self._settled())

    def _settled(self) -> bool:
        if any(changes() for changes in self.runs):
            self.is_dependent = True
        self.runs = ()
        return self.is_dependent


def _telling_runs(inputs: np.ndarray, values: np.ndarray) -> Iterator[np.ndarray]:
    """The rows at the term's extremes, the last, and one with an NA; alone, and with neighbours."""
    first = values[:, 0]
    lowest = np.nan_to_num(first, nan=np.inf).argmin()
    highest = np.nan_to_num(first, nan=-np.inf).argmax()
    for row in {lowest, highest, len(first) - 1, np.isnan(inputs).any(axis=1).argmax()}:
        yield np.array([row])
        yield np.arange(max(row - _RUN_LENGTH + 2, 0), min(row + 2, len(first)))


def _changes(
    inputs: Inputs, expected: np.ndarray, tolerance: float, evaluate: Callable[[Inputs], Variable]
) -> bool:
    """An NA, such as a lag gives, or an error is no silent change. Nor is random noise."""
    try:
        found = _numbers(evaluate(inputs))
        if found.shape != expected.shape:
            return False
        agrees = np.isclose(found, expected, rtol=1e-12, atol=tolerance) | np.isnan(found)
        return not agrees.all() and np.array_equal(found, _numbers(evaluate(inputs)), True)
    except RError:
        return False


def _checksum(inputs: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Sums that the order of the rows leaves alone, but not which values go with which inputs."""
    hashes = pd.util.hash_array(inputs.ravel(order="F")).reshape(inputs.shape, order="F")
    by_column = np.arange(1, 2 * inputs.shape[1], 2, dtype=np.uint64)
    weights = (hashes * by_column).sum(axis=1) / 2.0**64
    finite = np.where(np.isfinite(values), values, 0.0)
    return np.array([weights.sum(), np.sum(weights @ np.abs(finite))])


def _input_numbers(inputs: Inputs) -> np.ndarray:
    return np.hstack([_numbers(inputs[name]) for name in sorted(inputs)])


def _numbers(cells: Variable) -> np.ndarray:
    """A matrix of floats with the same rows. Text is hashed, so that its levels do not matter."""
    if isinstance(cells, Factor) or cells.kind == "character":
        factor = as_factor(cells)
        hashes = pd.util.hash_array(np.array(factor.levels, dtype=object)) / 2.0**64
        values = np.append(hashes, np.nan)[factor.codes]
    else:
        values = coerce(cells.values, cells.kind, "double")
    return values.reshape((len(cells), -1), order="F")
