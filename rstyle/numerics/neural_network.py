"""A feed-forward network with one hidden layer (Ripley 1996, chapter 5).

Training magnifies rounding, so all sums are taken in R's order: over a unit's
inputs from the bias on, and over the rows from the first. Its exponentials are the C library's.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.parallel import in_threads, row_blocks

_SATURATION = 15.0  # Beyond this, R's logistic is exactly 0 or 1.
_LEAST_PROBABILITY = 1e-80
_COST_OF_IMPOSSIBLE_CLASS = 1000.0
_CASES_PER_TURN, _ROWS_IN_CACHE, _ROWS_PER_THREAD = 32, 512, 4096


class Output(IntEnum):
    """The kind of output units, with the criterion that they are fitted by."""

    LOGISTIC = 0
    ENTROPY = 1
    LINEAR = 2
    SOFTMAX = 3
    CENSORED = 4


class Network(NamedTuple):
    """Its units are numbered: the bias, the inputs, the hidden units, the outputs.

    Its weights are listed by receiving unit: from the bias, any hidden units, then any inputs.
    """

    inputs: int
    hidden: int
    outputs: int
    skip: bool
    output: Output

    @property
    def size(self) -> int:
        """The number of weights."""
        per_output = 1 + self.hidden + self.skip * self.inputs
        return self.hidden * (1 + self.inputs) + self.outputs * per_output

    @property
    def first_output(self) -> int:
        return 1 + self.inputs + self.hidden

    def connections(self) -> np.ndarray:
        """The sending unit of each weight, over its receiving unit."""
        inputs, hidden = range(1, 1 + self.inputs), range(1 + self.inputs, self.first_output)
        outputs = range(self.first_output, self.first_output + self.outputs)
        to_output = [0, *hidden, *(inputs if self.skip else ())]
        pairs = [(sender, unit) for unit in hidden for sender in (0, *inputs)]
        pairs += [(sender, unit) for unit in outputs for sender in to_output]
        return np.array(pairs).T.copy()

    def to_outputs(self, weights: np.ndarray) -> np.ndarray:
        """A view of the weights, with a row for each output unit."""
        return weights[self.hidden * (1 + self.inputs) :].reshape(self.outputs, -1)

    def predict(self, weights: np.ndarray, x: np.ndarray) -> np.ndarray:
        """The outputs at each row of `x`."""
        return Activations(self, x).outputs(weights).T.copy()


class Activations:
    """`units` has a row for each unit and a column for each case, at the latest weights."""

    def __init__(self, network: Network, x: np.ndarray) -> None:
        self.network, self.connections = network, network.connections()
        self.units = np.empty((network.first_output + network.outputs, len(x)))
        self.units[0], self.units[1 : 1 + network.inputs] = 1, x.T
        self._weights = np.empty(0)

    def outputs(self, weights: np.ndarray) -> np.ndarray:
        """The last rows of `units`. A search asks for a gradient where it just found the value."""
        network, units = self.network, self.units
        if not np.array_equal(weights, self._weights):
            run = _forward.sized(units.shape[1] * network.size)
            first_linear = network.first_output if network.output >= Output.LINEAR else len(units)
            (senders, receivers), softmax = self.connections, network.output >= Output.SOFTMAX

            def fill(rows: slice) -> None:
                run(
                    units, rows.start, rows.stop, weights, senders, receivers, first_linear, softmax
                )

            list(in_threads(fill, row_blocks(units.shape[1], _ROWS_PER_THREAD)))
            self._weights = weights.copy()
        return units[network.first_output :]


class Criterion:
    """The weighted misfit on some data plus the weight decay, as a function of the weights."""

    def __init__(
        self, network: Network, x: np.ndarray, y: np.ndarray, cases: np.ndarray, decay: np.ndarray
    ) -> None:
        self.network, self.decay, self._cases = network, decay, cases
        self._activations, self._y = Activations(network, x), np.ascontiguousarray(y.T)
        rows, classes = np.nonzero(y)
        self._totals, self._positive = self._y.sum(axis=0), classes * len(y) + rows
        self._counts = cases[rows] * y[rows, classes]

    @np.errstate(all="ignore")
    def value(self, weights: np.ndarray) -> float:
        found, y, output = self._activations.outputs(weights), self._y, self.network.output
        if output == Output.SOFTMAX:
            costs = self._counts * _surprise(found.ravel()[self._positive])
        elif output == Output.CENSORED:
            costs = self._cases * _surprise((found * y).sum(axis=0))
        elif output == Output.ENTROPY:
            costs = self._cases * (_divergence(y, found) + _divergence(1 - y, 1 - found))
        else:
            costs = self._cases * np.square(found - y)
        return float(_ordered_sum(costs.T) + _ordered_sum(self.decay * weights * weights))

    @np.errstate(all="ignore")
    def gradient(self, weights: np.ndarray, free: np.ndarray | slice = slice(None)) -> np.ndarray:
        """By the weights that `free` selects."""
        network, errors = self.network, self._output_errors(weights)
        hidden = self._activations.units[1 + network.inputs : network.first_output]
        deltas = np.zeros((network.hidden + network.outputs, errors.shape[1]))
        for error, passed in zip(errors[::-1], network.to_outputs(weights)[::-1]):
            deltas[: network.hidden] += passed[1 : 1 + network.hidden, None] * error
        deltas[: network.hidden] *= hidden * (1 - hidden)
        deltas[network.hidden :] = errors
        deltas *= self._cases
        senders, receivers = np.ascontiguousarray(self._activations.connections[:, free])
        slopes = (2 * self.decay * weights)[free]
        add_products = _add_products.sized(errors.shape[1] * len(slopes))
        add_products(
            slopes, self._activations.units, senders, deltas, receivers - 1 - network.inputs
        )
        return slopes

    def _output_errors(self, weights: np.ndarray) -> np.ndarray:
        """The derivative of each case's misfit by the sum that enters each output unit."""
        found, y, output = self._activations.outputs(weights), self._y, self.network.output
        if output == Output.SOFTMAX:
            return self._totals * found - y
        if output == Output.CENSORED:
            return found - y * found / (y * found).sum(axis=0)
        if output == Output.ENTROPY:
            return found - y
        errors = 2 * (found - y)
        return errors * (found * (1 - found)) if output == Output.LOGISTIC else errors

    def hessian(self, weights: np.ndarray) -> np.ndarray:
        """By central differences of the gradient, which leave about eight digits."""
        largest = np.abs(self._activations.units[: 1 + self.network.inputs]).max()
        steps = 1e-5 / largest * np.eye(len(weights))
        rows = [self.gradient(weights + step) - self.gradient(weights - step) for step in steps]
        return (np.array(rows) + np.transpose(rows)) / (4 * steps[0, 0])


def _ordered_sum(values: np.ndarray) -> float:
    return np.cumsum(values)[-1] if values.size else 0.0


def _surprise(shares: np.ndarray) -> np.ndarray:
    return np.minimum(-np.log(shares), _COST_OF_IMPOSSIBLE_CLASS)


def _divergence(targets: np.ndarray, shares: np.ndarray) -> np.ndarray:
    ratios = np.where(shares > _LEAST_PROBABILITY, shares / targets, _LEAST_PROBABILITY)
    return np.where(targets > 0, -targets * np.log(ratios), 0.0)


@InPlaceKernel
def _forward(
    units: np.ndarray,
    first: int,
    end: int,
    weights: np.ndarray,
    senders: np.ndarray,
    receivers: np.ndarray,
    first_linear: int,
    is_softmax: bool,
) -> None:
    """Fill in the hidden and output units of the cases from `first` to `end`."""
    for start in range(first, end, _ROWS_IN_CACHE):
        stop = min(start + _ROWS_IN_CACHE, end)
        for w in range(len(weights)):
            sums, sent = units[receivers[w], start:stop], units[senders[w], start:stop]
            weight = weights[w]
            if senders[w] == 0:
                for case in range(len(sums)):
                    sums[case] = weight
            else:
                for case in range(len(sums)):
                    sums[case] += weight * sent[case]
            is_complete = w + 1 == len(weights) or senders[w + 1] == 0
            if is_complete and receivers[w] < first_linear:
                _logistic(sums)
        if is_softmax:
            for case in range(start, stop):
                _softmax(units[first_linear:, case])


@jitable
def _logistic(sums: np.ndarray) -> None:
    for i in range(len(sums)):
        if abs(sums[i]) > _SATURATION:
            sums[i] = 1.0 if sums[i] > 0 else 0.0
        else:
            sums[i] = 1 / (1 + math.exp(-sums[i]))


@jitable
def _softmax(sums: np.ndarray) -> None:
    largest, total = sums[0], 0.0
    for k in range(len(sums)):
        largest = max(largest, sums[k])
    for k in range(len(sums)):
        sums[k] = 1.0 if sums[k] == largest else math.exp(sums[k] - largest)
        total += sums[k]
    for k in range(len(sums)):
        sums[k] /= total


@InPlaceKernel
def _add_products(
    totals: np.ndarray, a: np.ndarray, a_rows: np.ndarray, b: np.ndarray, b_rows: np.ndarray
) -> None:
    """Add to each total the products of its rows of `a` and `b`, one case after another.

    The processor overlaps the sums of different totals if each takes only a few cases at a turn.
    """
    for start in range(0, a.shape[1], _CASES_PER_TURN):
        stop = start + _CASES_PER_TURN
        for w in range(len(totals)):
            total, left, right = totals[w], a[a_rows[w], start:stop], b[b_rows[w], start:stop]
            for case in range(len(left)):
                total += left[case] * right[case]
            totals[w] = total
