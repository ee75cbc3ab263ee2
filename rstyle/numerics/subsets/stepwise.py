"""Forward selection, backward elimination and sequential replacement (Miller, 2002).

Each rearranges the columns of a triangle, and notes the subsets that it passes on the way.
"""

import numpy as np

from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.triangle import householder
from rstyle.numerics.subsets import TINY_PIVOT

# Gains that differ only by rounding are tied, or a replacement might go round for ever.
_TIE, _NO_GAIN = 1e-10, 1e-20


class _Arrangement:
    """The columns in some `order`, and the residual sum of squares of the subsets `seen`.

    `rotated` is triangular in the columns that have been chosen so far.
    """

    def __init__(self, triangle: np.ndarray, largest: int, each: int) -> None:
        self.rotated, self.order = triangle.copy(), np.arange(triangle.shape[1] - 1)
        self.largest, self.each = largest, each
        self.seen: dict[tuple[int, ...], float] = {}

    def _roll(self, low: int, high: int, shift: int) -> None:
        sources = low + np.arange(-shift, high - low - shift) % (high - low)
        self.order[low:high] = self.order[sources]
        self.rotated[:, low:high] = self.rotated[:, sources]

    def rearrange(self, start: int, end: int) -> None:
        """Move a chosen column to another place among the chosen."""
        low, high = min(start, end), max(start, end) + 1
        self._roll(low, high, 1 if start > end else -1)
        self.rotated[low:high, low:] = householder(self.rotated[low:high, low:])

    def choose(self, start: int, place: int) -> None:
        """Bring a later column to the `place` after the chosen ones, by one reflection."""
        self._roll(place, start + 1, 1)
        rest = self.rotated[place:, place:]
        mirror = rest[:, 0] / np.copysign(np.linalg.norm(rest[:, 0]), rest[0, 0])
        mirror[0] += 1.0
        rest -= np.outer(mirror / mirror[0], mirror @ rest)
        rest[1:, 0] = 0.0

    def best_addition(self, place: int, always_notes: bool) -> tuple[int, float]:
        """Where the column is that adds most to those before `place`, and how much it adds.

        The best few are noted, unless that column is at `place` already.
        """
        later, y = self.rotated[place:, place:-1], self.rotated[place:, -1]
        squares = np.einsum("ij,ij->j", later, later)
        is_sound = squares > TINY_PIVOT**2
        gains = np.divide((y @ later) ** 2, squares, np.full(len(squares), -1.0), where=is_sound)
        best = int(np.argmax(gains >= gains.max() - abs(gains.max()) * _TIE - _NO_GAIN))
        if (best or always_notes) and place < self.largest:
            for j in dict.fromkeys([best, *np.argsort(-gains, kind="stable")[: self.each]]):
                if is_sound[j]:
                    self._note(self.order[[*range(place), place + j]], y @ y - gains[j])
        return place + best, gains[best]

    def least_useful(self, count: int) -> int:
        """The place of the one among the first `count` columns that costs least to drop."""
        from scipy.linalg.lapack import dtrtri

        inverse = dtrtri(self.rotated[:count, :count])[0]
        coefficients = inverse @ self.rotated[:count, -1]
        return int(np.argmin(coefficients**2 / np.einsum("ij,ij->i", inverse, inverse)))

    def independent(self) -> int:
        """How many leading columns are independent."""
        is_sound = np.abs(self.rotated.diagonal()[: len(self.order)]) > TINY_PIVOT
        return int(np.append(is_sound, False).argmin())

    def note_leading(self, fewest: int, most: int) -> None:
        """Note the first so many columns, for each number in a range."""
        tails = np.append(np.cumsum(self.rotated[::-1, -1] ** 2)[::-1], 0.0)
        for size in range(fewest, min(most, self.largest) + 1):
            self._note(self.order[:size], tails[size])

    def _note(self, columns: np.ndarray, rss: float) -> None:
        self.seen.setdefault(tuple(sorted(columns.tolist())), rss)


def _forward(columns: _Arrangement) -> None:
    places = range(columns.independent())
    for place in with_progress(places, "columns", len(places)):
        start, gain = columns.best_addition(place, always_notes=True)
        if gain < 0:
            return
        columns.choose(start, place)


def _backward(columns: _Arrangement) -> None:
    counts = range(columns.independent(), 1, -1)
    for count in with_progress(counts, "columns", len(counts)):
        place = columns.least_useful(count)
        columns.rearrange(place, count - 1)
        columns.note_leading(place + 1, count - 1)


def _replacement(columns: _Arrangement) -> None:
    for last in with_progress(range(columns.largest), "columns", columns.largest):
        if np.linalg.norm(columns.rotated[last:, last]) > TINY_PIVOT:
            columns.choose(last, last)
        else:
            columns.choose(columns.best_addition(last, always_notes=True)[0], last)
        kept = 0
        while swap := _best_swap(columns, kept, last):
            leaving, entering = (int(np.argmax(columns.order == each)) for each in swap)
            columns.rearrange(leaving, last)
            columns.choose(entering, last)
            columns.rearrange(last, 0)
            kept = 1


def _best_swap(columns: _Arrangement, kept: int, last: int) -> tuple[int, ...]:
    """A chosen column and the one to replace it; nothing if none can be bettered.

    As in R, the winner is the replacement that adds most to the columns which stay.
    """
    swap: tuple[int, ...] = ()
    greatest = 0.0
    for _ in range(kept, last + 1):
        columns.rearrange(kept, last)
        start, gain = columns.best_addition(last, always_notes=False)
        if start > last and gain > greatest:
            swap, greatest = (columns.order[last], columns.order[start]), gain
    return swap


_SEARCHES = {"forward": _forward, "backward": _backward, "seqrep": _replacement}


def stepwise_subsets(
    triangle: np.ndarray, largest: int, each: int, method: str, nested: bool
) -> tuple[list[tuple[int, ...]], np.ndarray]:
    """The best `each` subsets of every size up to `largest` that the search comes upon.

    These include the leading columns as given, unless only the `nested` sequence is wanted.
    Also returns the order in which the search leaves the columns.
    """
    columns = _Arrangement(triangle, largest, each)
    columns.note_leading(1, largest)
    _SEARCHES[method](columns)
    if nested and method != "seqrep":
        columns.seen.clear()
        columns.note_leading(1, largest)
    by_size: list[list[tuple[int, ...]]] = [[] for _ in range(largest + 1)]
    for subset in sorted(columns.seen, key=columns.seen.__getitem__):
        by_size[len(subset)].append(subset)
    return [subset for subsets in by_size for subset in subsets[:each]], columns.order
