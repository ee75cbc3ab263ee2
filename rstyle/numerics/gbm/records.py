"""The data that the steps of boosting share, in forms that numba can take."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.typing import Array

SUM, WEIGHT, COUNT = range(3)
"""The columns of a tally: the weighted residuals, the weights and the rows."""

GROWING = np.dtype(
    [
        ("start", "i8"),  # its rows, in the bag's order of any variable
        ("stop", "i8"),
        ("variable", "i8"),  # of its best split
        ("cut", "f8"),
        ("gain", "f8"),
        ("numerator", "f8"),  # of its Newton step
        ("denominator", "f8"),
        ("least_fit", "f8"),
        ("greatest_fit", "f8"),
    ]
)


class Sample(NamedTuple):
    """The rows to learn from, and after them any rows for validation."""

    x: Array  # variables by rows; a factor holds codes from 0, and NaN is missing
    orders: Array  # the training rows in the order of each variable
    monotone: Array  # by variable: the sign that a split's step must have, or 0
    y: Array
    weights: Array
    offset: Array


class Rules(NamedTuple):
    """How each tree is grown."""

    loss: int
    splits: int
    least: int  # rows on each side of a split
    shrinkage: float
    bag_size: int


class Batch(NamedTuple):
    """What a kernel records of a few trees, beside the trees themselves."""

    errors: Array  # by tree: the training and validation deviance, and the fall out of bag
    gains: Array  # by node: the fall in squared error at its split
    weights: Array  # by node


class Workspace(NamedTuple):
    """Scratch arrays, so that kernels allocate nothing."""

    orders: Array  # of the bag, with a place to spare
    in_bag: Array  # by row
    pairs: Array  # its weighted residual and its weight, as one number that is read at once
    terms: Array  # its residual, curvature and deviance
    sides: Array
    rows: Array
    leaves: Array
    nodes: Array  # by node
    tallies: Array  # its own, and the left, right and missing ones of its best split
    level_sides: Array
    open_nodes: Array
    level_tallies: Array  # by level
    level_order: Array

    @classmethod
    def fitting(cls, sample: Sample, levels: Array, rules: Rules) -> "Workspace":
        (variables, rows), nodes = sample.x.shape, 3 * rules.splits + 1
        return cls(
            orders=np.zeros((variables, rules.bag_size + 1), np.uint32),
            in_bag=np.zeros(rows, np.uint8),
            pairs=np.zeros(rows, complex),
            terms=np.zeros((rows, 3)),
            sides=np.zeros(rows, np.int8),
            rows=np.zeros(rows, np.uint32),
            leaves=np.zeros(rows, np.int32),
            nodes=np.zeros(nodes, GROWING),
            tallies=np.zeros((nodes, 4, 3)),
            level_sides=np.zeros((nodes, levels.max()), np.int8),
            open_nodes=np.zeros(nodes, np.int64),
            level_tallies=np.zeros((levels.max(), 3)),
            level_order=np.zeros(levels.max(), np.int64),
        )
