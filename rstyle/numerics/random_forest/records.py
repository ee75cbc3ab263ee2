"""The data that the steps of growing a forest share, in forms that numba can take."""

from typing import NamedTuple, cast

import numpy as np

from rstyle.numerics.typing import Array

MOST_LEVELS = 53

ZERO = cast(int, np.int64(0))
"""Starts a count: for a literal 0, numba would compile a second copy of each helper it reaches."""


class Sample(NamedTuple):
    """The rows to learn from."""

    x: Array  # variables by rows, followed by any test rows
    ranks: Array  # of each value among its variable's distinct values; for a factor, its code
    sort_keys: Array  # the ranks, or an order among their ties too where that matters to a sum
    is_tied: Array  # whether each variable has a value twice
    y: Array  # centred numbers, or classes from 0
    class_weights: Array  # empty in regression
    has_fractions: bool  # whether a class weight is not whole, so that the order of a sum matters


class Bagging(NamedTuple):
    """How each tree's rows are drawn."""

    members: Array  # the rows of each stratum in turn
    starts: Array  # of each stratum in `members`, and of their end
    sizes: Array  # to draw from each stratum
    replace: bool
    chances: Array  # the `chance_heap` of the rows' weights; empty if they are equal


class Rules(NamedTuple):
    """How each tree is grown."""

    mtry: int
    node_size: int  # a node of this many rows is a leaf
    most_nodes: int
    permutations: int  # of each variable, for its importance


class Batch(NamedTuple):
    """What a kernel records of a few trees, beside the trees themselves."""

    in_bag: Array  # trees by rows: how often each was drawn
    purity: Array  # by variable: the fall in impurity
    shuffles: Array  # by tree: where its permutations start among the uniforms


class Workspace(NamedTuple):
    """Scratch arrays, so that kernels allocate nothing."""

    drawn: Array  # the tree's rows, as they were drawn
    rows: Array  # the same, arranged by node
    chances: Array
    pool: Array  # by row
    weights: Array
    sides: Array
    leaves: Array
    spans: Array  # by node: its first position in `rows`, and the one after its last
    variables: Array
    keys: Array  # by position in the node: a rank in the upper half, a row in the lower
    spare_keys: Array
    buckets: Array
    level_totals: Array  # levels by classes
    level_scores: Array
    level_keys: Array
    class_totals: Array  # the node's, its left side's and its right side's

    @classmethod
    def fitting(cls, sample: Sample, bagging: Bagging, rules: Rules) -> "Workspace":
        (variables, rows), drawn = sample.x.shape, int(bagging.sizes.sum())
        classes, longest = max(len(sample.class_weights), 2), max(rows, drawn)
        return cls(
            drawn=np.zeros(drawn, np.uint32),
            rows=np.zeros(longest, np.uint32),
            chances=np.zeros(len(bagging.chances)),
            weights=np.zeros(rows),
            pool=np.zeros(longest, np.uint32),
            sides=np.zeros(rows, np.int8),
            leaves=np.zeros(rows, np.int32),
            spans=np.zeros((rules.most_nodes, 2), np.int64),
            variables=np.zeros(variables, np.int64),
            keys=np.zeros(longest, np.int64),
            spare_keys=np.zeros(longest, np.int64),
            buckets=np.zeros(2048, np.int64),
            level_totals=np.zeros((MOST_LEVELS, classes)),
            level_scores=np.zeros(MOST_LEVELS),
            level_keys=np.zeros(MOST_LEVELS, np.int64),
            class_totals=np.zeros((3, classes)),
        )
