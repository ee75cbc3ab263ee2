"""The fast searches against measuring every pair."""

import bisect

import numpy as np
import pytest

from rstyle.numerics.knn import scan, screen
from rstyle.numerics.knn.slots import TIE_WIDTH
from rstyle.numerics.knn.vote import NeighbourVote

SHAPES = {
    "continuous": lambda rng, size: rng.normal(size=size),
    "rounded": lambda rng, size: rng.normal(size=size).round(1),
    "few values": lambda rng, size: rng.integers(2, size=size).astype(float),
    "far from zero": lambda rng, size: 1e9 + rng.normal(size=size),
    "two far clouds": lambda rng, size: rng.normal(size=size) + 1e6 * rng.integers(2, size=size),
    "mixed scales": lambda rng, size: rng.normal(size=size) * np.logspace(-30, 30, size[1]),
    "outlier": lambda rng, size: np.vstack([rng.normal(size=size)[1:], np.full(size[1], 1e40)]),
    "sorted": lambda rng, size: -np.sort(rng.normal(size=size), axis=0),
}


def voters(distances, k):
    """R's rule, read straight off its description."""
    kept, room = [], 2 * k - 1
    for row, distance in enumerate(distances.tolist()):
        if len(kept) >= k and distance > kept[k - 1][0] * (1 + TIE_WIDTH):
            continue
        bisect.insort(kept, (distance, row))
        room += len(kept) > room and kept[-1][0] == kept[k - 1][0] < np.inf
        del kept[room:]
    return [row for distance, row in kept if distance <= kept[k - 1][0] * (1 + TIE_WIDTH)]


def votes_from_every_pair(train, labels, test, k):
    queries = train if test is None else test
    distances = ((queries[:, None] - train) ** 2).cumsum(axis=2)[:, :, -1]
    if test is None:
        np.fill_diagonal(distances, np.inf)
    return np.array([np.bincount(labels[voters(each, k)], minlength=3) for each in distances])


@pytest.mark.parametrize("search", ["tree", "products", "guesses", "every pair"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("columns", "k", "leave_one_out"), [(2, 1, False), (3, 4, True), (9, 7, False)]
)
def test_no_shortcut_changes_a_vote(monkeypatch, search, shape, columns, k, leave_one_out):
    monkeypatch.setattr(NeighbourVote, "_is_tree_faster", lambda self: search == "tree")
    monkeypatch.setattr(NeighbourVote, "_is_small", lambda self: search == "every pair")
    monkeypatch.setattr(scan, "is_worth_guessing", lambda *_: search == "guesses")
    monkeypatch.setattr(scan.offer_tile, "sized", lambda *_: scan.offer_tile.compiled)
    monkeypatch.setattr(screen, "_TILE_CELLS", 20_000)
    monkeypatch.setattr(screen, "_UNLIKELY_COUNT", 2)  # So that many guesses fall short.
    monkeypatch.setattr(scan, "_MOST_SLOTS", 5000)
    rng = np.random.default_rng(columns)
    points, labels = SHAPES[shape](rng, (700, columns)), rng.integers(3, size=400)
    train, test = points[300:], None if leave_one_out else points[:300]
    expected = votes_from_every_pair(train, labels, test, k)
    assert (NeighbourVote(train, labels, 3, test, k).votes() == expected).all()


@pytest.mark.parametrize("scale", [2.0**-700, 2.0**700])
def test_squares_neither_vanish_nor_overflow(scale):
    rng = np.random.default_rng(1)
    x, labels = rng.normal(size=(50, 2)), rng.integers(3, size=50)
    plain, scaled = (NeighbourVote(x * by, labels, 3, None, 3).votes() for by in (1, scale))
    assert (plain == scaled).all()
