"""A feed-forward network with one hidden layer (Ripley 1996, chapter 5).

Training magnifies rounding, so every sum is taken in R's order: over a unit's inputs from the bias
on, and over the rows from the first. The inner loops run across the other direction.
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
_ROWS_IN_CACHE, _ROWS_PER_THREAD = 256, 2**14


class Output(IntEnum):
    """The kind of output units, with the criterion that they are fitted by."""

    LOGISTIC = 0
    ENTROPY = 1
    LINEAR = 2
    SOFTMAX = 3
    CENSORED = 4


_LOGISTIC, _ENTROPY, _LINEAR, _SOFTMAX, _CENSORED = map(int, Output)


class Network(NamedTuple):
    """Its weights are listed by receiving unit: the bias, any hidden units, then any inputs."""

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

    def layers(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Views with a row for each hidden unit, and for each output unit."""
        first = self.hidden * (1 + self.inputs)
        return weights[:first].reshape(-1, 1 + self.inputs), weights[first:].reshape(
            self.outputs, -1
        )

    def activations(self, weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """A row for each hidden and then each output unit; `columns` has one for each input."""
        rows = columns.shape[1]
        units, run = np.empty((self.hidden + self.outputs, rows)), _forward.sized(rows * self.size)

        def fill(block: slice) -> None:
            run(columns, *self.layers(weights), int(self.output), block.start, block.stop, units)

        list(in_threads(fill, row_blocks(rows, _ROWS_PER_THREAD)))
        return units

    def predict(self, weights: np.ndarray, x: np.ndarray) -> np.ndarray:
        """The outputs at each row of `x`."""
        return self.activations(weights, np.ascontiguousarray(x.T))[self.hidden :].T


class Criterion:
    """The weighted misfit on some data plus the weight decay, as a function of the weights."""

    def __init__(
        self, network: Network, x: np.ndarray, y: np.ndarray, cases: np.ndarray, decay: np.ndarray
    ) -> None:
        self.network, self.decay = network, decay
        self._x, self._columns = np.ascontiguousarray(x), np.ascontiguousarray(x.T)
        self._y, self._cases = np.ascontiguousarray(y), np.ascontiguousarray(cases)
        self._latest = np.empty(0), np.empty(0)

    def _units(self, weights: np.ndarray) -> np.ndarray:
        # A search asks for the gradient where it has just found the value.
        if not np.array_equal(weights, self._latest[0]):
            self._latest = weights.copy(), self.network.activations(weights, self._columns)
        return self._latest[1]

    def value(self, weights: np.ndarray) -> float:
        outputs = self._units(weights)[self.network.hidden :]
        misfit = _misfit.sized(5 * self._y.size)
        total = misfit(outputs, self._y, self._cases, int(self.network.output))
        return float(total + np.cumsum(self.decay * weights * weights)[-1])

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        network, slopes = self.network, 2 * self.decay * weights
        _backward.sized(len(self._x) * network.size)(
            self._x, self._y, self._cases, self._units(weights), network.layers(weights)[1],
            int(network.output), *network.layers(slopes), np.empty(network.hidden),
        )  # fmt: skip
        return slopes

    def hessian(self, weights: np.ndarray) -> np.ndarray:
        """By central differences of the gradient, which leave about eight digits."""
        steps = 1e-5 / max(1.0, np.abs(self._x).max()) * np.eye(len(weights))
        rows = [self.gradient(weights + step) - self.gradient(weights - step) for step in steps]
        return (np.array(rows) + np.transpose(rows)) / (4 * steps[0, 0])


@jitable
def _add_multiple(total: np.ndarray, factor: float, values: np.ndarray) -> None:
    for i in range(len(total)):
        total[i] += factor * values[i]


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
        sums[k] = math.exp(sums[k] - largest)
        total += sums[k]
    for k in range(len(sums)):
        sums[k] /= total


@InPlaceKernel
def _forward(
    columns: np.ndarray,
    to_hidden: np.ndarray,
    to_output: np.ndarray,
    output: int,
    first: int,
    end: int,
    units: np.ndarray,
) -> None:
    hidden = len(to_hidden)
    for start in range(first, end, _ROWS_IN_CACHE):
        stop = min(start + _ROWS_IN_CACHE, end)
        for unit in range(len(units)):
            weights = to_hidden[unit] if unit < hidden else to_output[unit - hidden]
            from_hidden = 0 if unit < hidden else hidden
            sums = units[unit, start:stop]
            for row in range(len(sums)):
                sums[row] = weights[0]
            for j in range(from_hidden):
                _add_multiple(sums, weights[1 + j], units[j, start:stop])
            for i in range(len(weights) - 1 - from_hidden):
                _add_multiple(sums, weights[1 + from_hidden + i], columns[i, start:stop])
            if unit < hidden or output < _LINEAR:
                _logistic(sums)
        if output >= _SOFTMAX:
            for row in range(start, stop):
                _softmax(units[hidden:, row])


@jitable
def _log_ratio(share: float, target: float) -> float:
    if target <= 0:
        return 0.0
    return target * math.log(share / target if share > _LEAST_PROBABILITY else _LEAST_PROBABILITY)


@jitable
def _share_of_possible(shares: np.ndarray, possible: np.ndarray) -> float:
    total = 0.0
    for k in range(len(shares)):
        total += shares[k] if possible[k] == 1 else 0.0
    return total


@InPlaceKernel
def _misfit(outputs: np.ndarray, y: np.ndarray, cases: np.ndarray, output: int) -> float:
    total = 0.0
    for row in range(len(y)):
        if output == _CENSORED:
            share = _share_of_possible(outputs[:, row], y[row])
            total += cases[row] * (-math.log(share) if share > 0 else _COST_OF_IMPOSSIBLE_CLASS)
            continue
        for k in range(len(outputs)):
            found, target = outputs[k, row], y[row, k]
            if output == _ENTROPY:
                total -= cases[row] * (
                    _log_ratio(found, target) + _log_ratio(1 - found, 1 - target)
                )
            elif output != _SOFTMAX:
                total += cases[row] * ((found - target) * (found - target))
            elif target > 0 and found > 0:
                total -= cases[row] * target * math.log(found)
            elif target > 0:
                total += cases[row] * _COST_OF_IMPOSSIBLE_CLASS
    return total


@jitable
def _output_error(found: np.ndarray, targets: np.ndarray, k: int, output: int) -> float:
    """The derivative of a row's misfit by the sum that enters one output unit."""
    if output == _SOFTMAX:
        total = 0.0
        for target in targets:
            total += target
        return total * found[k] - targets[k]
    if output == _CENSORED:
        return found[k] - (
            found[k] / _share_of_possible(found, targets) if targets[k] == 1 else 0.0
        )
    if output == _ENTROPY:
        return found[k] - targets[k]
    error = 2 * (found[k] - targets[k])
    return error * (found[k] * (1 - found[k])) if output == _LOGISTIC else error


@InPlaceKernel
def _backward(
    x: np.ndarray,
    y: np.ndarray,
    cases: np.ndarray,
    units: np.ndarray,
    to_output: np.ndarray,
    output: int,
    hidden_slopes: np.ndarray,
    output_slopes: np.ndarray,
    blame: np.ndarray,
) -> None:
    """Add each row's gradient to the slopes. `blame` is room for a number for each hidden unit."""
    hidden = len(blame)
    for row in range(len(x)):
        for j in range(hidden):
            blame[j] = 0.0
        for k in range(len(to_output) - 1, -1, -1):
            error = _output_error(units[hidden:, row], y[row], k, output)
            output_slopes[k, 0] += cases[row] * error
            for j in range(hidden):
                blame[j] += error * to_output[k, 1 + j]
                output_slopes[k, 1 + j] += cases[row] * error * units[j, row]
            _add_multiple(output_slopes[k, 1 + hidden :], cases[row] * error, x[row])
        for j in range(hidden):
            error = cases[row] * (blame[j] * (units[j, row] * (1 - units[j, row])))
            hidden_slopes[j, 0] += error
            _add_multiple(hidden_slopes[j, 1:], error, x[row])
