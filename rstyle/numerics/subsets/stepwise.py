"""Forward selection, backward elimination and sequential replacement (Miller, 2002).

Each rearranges the columns of a triangle, and notes the subsets that it passes on the way.
"""

import numpy as np

from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.triangle import householder
from rstyle.numerics.subsets import TINY_PIVOT

# A replacement must gain more than rounding could, or it might go round for ever.
_LEAST_GAIN = 1 + 1e-10


class Arrangement:
    """The columns in some `order`, and the residual sum of squares of the subsets `seen`."""

    def __init__(self, triangle: np.ndarray, largest: int, each: int) -> None:
        self.triangle, self.order = triangle.copy(), np.arange(triangle.shape[1] - 1)
        self.largest, self.each = largest, each
        self.seen: dict[tuple[int, ...], float] = {}

    def move(self, start: int, end: int) -> None:
        """Move the column at one place to another."""
        low, high = min(start, end), max(start, end) + 1
        shift = 1 if start > end else -1
        self.order[low:high] = np.roll(self.order[low:high], shift)
        self.triangle[:, low:high] = np.roll(self.triangle[:, low:high], shift, axis=1)
        self.triangle[low:high, low:] = householder(self.triangle[low:high, low:])

    def independent(self) -> int:
        """How many leading columns are independent."""
        is_sound = np.abs(self.triangle.diagonal()[: len(self.order)]) > TINY_PIVOT
        return int(np.append(is_sound, False).argmin())

    def note_leading(self, sizes: range) -> None:
        """Note the first so many columns, for each of `sizes`."""
        tails = np.append(np.cumsum(self.triangle[::-1, -1] ** 2)[::-1], 0.0)
        for size in range(sizes.start, min(sizes.stop - 1, self.largest, self.independent()) + 1):
            self._note(self.order[:size].tolist(), tails[size])

    def _note(self, columns: list[int], rss: float) -> None:
        self.seen.setdefault(tuple(sorted(columns)), rss)

    def bring_best(self, place: int, always_notes: bool) -> bool:
        """Bring to `place` the column that adds most to those before, and say if it had to move.

        The best few choices are noted if it had to, or else only with `always_notes`.
        """
        later, y = self.triangle[place:, place:-1], self.triangle[place:, -1]
        squares = np.einsum("ij,ij->j", later, later)
        is_sound = squares > TINY_PIVOT**2
        gains = np.divide((y @ later) ** 2, squares, np.full(len(squares), -1.0), where=is_sound)
        best = int(np.argmax(gains * _LEAST_GAIN >= gains.max()))
        if best or always_notes:
            ranked = np.argsort(-gains, kind="stable")[: self.each] if self.each > 1 else [best]
            for j in filter(is_sound.__getitem__, ranked):
                self._note(self.order[[*range(place), place + j]].tolist(), y @ y - gains[j])
        if best:
            self.move(place + best, place)
        return bool(best)

    def least_useful(self, count: int) -> int:
        """The place of the one among the first `count` columns that costs least to drop."""
        from scipy.linalg.lapack import dtrtri

        inverse = dtrtri(self.triangle[:count, :count])[0]
        coefficients = inverse @ self.triangle[:count, -1]
        return int(np.argmin(coefficients**2 / np.einsum("ij,ij->i", inverse, inverse)))


def _forward(columns: Arrangement) -> None:
    for place in with_progress(range(columns.largest), "columns", columns.largest):
        columns.bring_best(place, always_notes=True)


def _backward(columns: Arrangement) -> None:
    counts = range(columns.independent(), 1, -1)
    for count in with_progress(counts, "columns", len(counts)):
        place = columns.least_useful(count)
        if place < count - 1:
            columns.move(place, count - 1)
            columns.note_leading(range(place + 1, count))


def _replacement(columns: Arrangement) -> None:
    for place in with_progress(range(columns.largest), "columns", columns.largest):
        unchanged = 0
        while unchanged <= place:
            if unchanged:
                columns.move(0, place)
            if columns.bring_best(place, always_notes=False):
                unchanged = 0
            unchanged += 1


_SEARCHES = {"forward": _forward, "backward": _backward, "seqrep": _replacement}


def stepwise_subsets(
    triangle: np.ndarray, largest: int, each: int, method: str, nested: bool
) -> tuple[list[tuple[int, ...]], np.ndarray]:
    """The best `each` subsets of every size up to `largest` that the search comes upon.

    These include the leading columns as given, unless only the `nested` sequence is wanted.
    Also returns the order in which the search leaves the columns.
    """
    columns, sizes = Arrangement(triangle, largest, each), range(1, largest + 1)
    columns.note_leading(sizes)
    _SEARCHES[method](columns)
    if nested and method != "seqrep":
        columns.seen.clear()
        columns.note_leading(sizes)
    by_size: dict[int, list[tuple[int, ...]]] = {size: [] for size in sizes}
    for subset in sorted(columns.seen, key=columns.seen.__getitem__):
        by_size[len(subset)].append(subset)
    return [subset for size in sizes for subset in by_size[size][:each]], columns.order
