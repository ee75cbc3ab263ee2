"""Matrix products with about six digits more than a double holds, using only doubles.

Each factor is split into a head of so few bits that the heads multiply and add without rounding,
and a small tail whose rounding no longer matters (Ozaki's error-free splitting).
"""

import numpy as np


class SplitMatrix:
    """`matrix + remainder`, prepared for accurate products from either side."""

    def __init__(self, matrix: np.ndarray, remainder: np.ndarray) -> None:
        self._bits = (52 - max(matrix.shape).bit_length()) // 2
        self._scales = _power_of_two_above(np.abs(matrix).max(axis=0, initial=0.0))
        self._head, self._tail = self._split(matrix / self._scales, 1.0)
        self._tail += remainder / self._scales

    def times(self, right: np.ndarray) -> np.ndarray:
        """`matrix @ right`."""
        return self._product(self._head, self._tail, (right.T * self._scales).T)

    def transposed_times(self, vector: np.ndarray) -> np.ndarray:
        """`matrix.T @ vector`."""
        return self._product(self._head.T, self._tail.T, vector) * self._scales

    def _product(self, head: np.ndarray, tail: np.ndarray, right: np.ndarray) -> np.ndarray:
        bound = _power_of_two_above(np.abs(right).max(axis=0, initial=0.0))
        right_head, right_tail = self._split(right, bound)
        return head @ right_head + (head @ right_tail + tail @ right)

    def _split(
        self, values: np.ndarray, bound: np.ndarray | float
    ) -> tuple[np.ndarray, np.ndarray]:
        rounder = bound * 2.0 ** (53 - self._bits)
        head = (values + rounder) - rounder
        return head, values - head


def _power_of_two_above(sizes: np.ndarray) -> np.ndarray:
    return np.ldexp(1.0, np.frexp(sizes)[1])
