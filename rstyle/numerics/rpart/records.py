"""The data that the steps of tree growing share, in forms that numba can take."""

from typing import NamedTuple

import numpy as np

from rstyle.format.nan import mark_undefined
from rstyle.numerics.trees.preorder import LINKS

ANOVA, POISSON, GINI, INFORMATION = range(4)

Record = np.void
"""One element of an array of records, such as a node."""

# The columns of a tally. Each row adds `mass`, and `y * weight` to the amount of its category:
#            mass                   y        category
#   anova    weight                 y        0
#   poisson  weight * time          events   0
#   class    weight * class scale   1        its class
COUNT, WEIGHT, MASS, AMOUNT = range(4)

CASE = np.dtype([("y", "f8"), ("weight", "f8"), ("mass", "f8"), ("category", "i8")])

SPLIT = np.dtype(
    [
        ("variable", "i8"),
        ("count", "i8"),  # rows that it judged
        ("quality", "f8"),  # improvement, or a surrogate's agreement
        ("adjusted", "f8"),  # a surrogate's agreement beyond going with the majority
        ("cut", "f8"),
        ("below", "i8"),  # the side for values under the cut
    ]
)

NODE = np.dtype(
    [
        *LINKS,
        ("start", "i8"),  # its rows, in any ordering: the left child's, the right's, the rest
        ("left_stop", "i8"),
        ("right_stop", "i8"),
        ("stop", "i8"),
        ("value", "f8"),  # mean, rate, or class from 0
        ("risk", "f8"),
        ("complexity", "f8"),  # the penalty per split at which its subtree is pruned away
        ("subtree_risk", "f8"),
        ("subtree_splits", "i8"),
        ("first_split", "i8"),  # the chosen split, then its competitors, then its surrogates
        ("primaries", "i8"),
        ("surrogates", "i8"),
        ("majority", "i8"),  # the side for rows that no split can judge
    ]
)


class Criterion(NamedTuple):
    """How nodes and splits are judged. Methods without classes have one category."""

    kind: int
    scales: np.ndarray  # of each category, when judging splits
    priors: np.ndarray  # of each category, over its share of the data
    loss: np.ndarray  # true category by predicted category
    prior_events: float = 0.0  # what shrinks a Poisson rate
    prior_time: float = 0.0

    @classmethod
    def without_classes(cls, kind: int, prior_events: float = 0.0) -> "Criterion":
        return cls(kind, np.ones(1), np.ones(1), np.zeros((1, 1)), prior_events)


class Sample(NamedTuple):
    """The rows to learn from."""

    x: np.ndarray  # variables by rows; a factor holds codes from 0, and NaN is missing
    search_x: np.ndarray  # the same, but missing in rows of no weight, which choose no split
    levels: np.ndarray  # of each variable; 0 unless it is an unordered factor
    costs: np.ndarray
    has_missing: np.ndarray  # whether each variable has missing values
    cases: np.ndarray
    times: np.ndarray  # each row's exposure, for Poisson trees


class Rules(NamedTuple):
    """When to stop splitting, and what to record."""

    min_split: int
    min_bucket: int
    max_depth: int
    max_competitors: int
    max_surrogates: int
    use_surrogates: int  # 0 never, 1 surrogates, 2 surrogates and then the majority
    agree_among_known: bool  # whether a surrogate is judged only on rows where it is known
    penalty: float = 0.0  # the complexity penalty: the risk that a split must save
    all_surrogates: bool = True  # whether to find surrogates that no row can need
    plan: np.ndarray = np.zeros(0, bool)  # which nodes to split, in preorder, if that is known

    def bare(self) -> "Rules":
        """Rules that grow the same tree, but record only the splits that rows can follow."""
        return self._replace(max_competitors=0, all_surrogates=False)


class Splits(NamedTuple):
    """Splits, with the side that each level takes in those on factors."""

    records: np.ndarray
    sides: np.ndarray

    @classmethod
    def empty(cls, count: int, levels: int) -> "Splits":
        return cls(np.zeros(count, SPLIT), np.zeros((count, levels), np.int8))


class Tree(NamedTuple):
    """Nodes in preorder, the tally of each, and their splits."""

    nodes: np.ndarray
    tallies: np.ndarray
    splits: Splits

    @property
    def sizes(self) -> np.ndarray:
        """The number of rows in each node."""
        return self.nodes["stop"] - self.nodes["start"]

    def relative(self, risks: np.ndarray) -> np.ndarray:
        """Risks as shares of the root's."""
        with np.errstate(all="ignore"):
            return mark_undefined(risks * (1 / self.nodes["risk"][0]))


class Sweep(NamedTuple):
    """Two tallies between which rows are moved, and what is needed to score them."""

    kind: int
    scales: np.ndarray
    least: int  # rows on each side
    left: np.ndarray
    right: np.ndarray
    means: np.ndarray  # with `coefficients`, what `criteria.bound_terms` gives
    coefficients: np.ndarray


class Workspace(NamedTuple):
    """Scratch arrays for one growing tree, so that kernels allocate nothing."""

    sweep: Sweep
    candidates: Splits  # the best of each variable
    bounds: np.ndarray
    qualities: np.ndarray
    largest_quality: np.ndarray  # so far in this tree, as one cell
    sides: np.ndarray  # by row
    votes: np.ndarray
    residuals: np.ndarray
    rows: np.ndarray  # by position in the node
    cases: np.ndarray
    x: np.ndarray
    by_level: np.ndarray  # by level
    level_keys: np.ndarray
    level_order: np.ndarray
    level_sides: np.ndarray

    @classmethod
    def fitting(cls, sample: Sample, criterion: Criterion, rules: Rules) -> "Workspace":
        variables, rows = sample.x.shape
        levels, categories = int(sample.levels.max()), len(criterion.scales)
        left, right = np.zeros((2, AMOUNT + categories))
        means, coefficients = np.zeros((2, categories))
        kind, scales = criterion.kind, criterion.scales
        return cls(
            sweep=Sweep(kind, scales, rules.min_bucket, left, right, means, coefficients),
            candidates=Splits.empty(variables, levels),
            bounds=np.empty(variables),
            qualities=np.empty(variables),
            largest_quality=np.zeros(1),
            sides=np.zeros(rows, np.int8),
            votes=np.empty(rows),
            residuals=np.empty(rows, complex),
            rows=np.empty(rows, np.uint32),
            cases=np.empty(rows, CASE),
            x=np.empty(rows),
            by_level=np.zeros((levels, AMOUNT + categories)),
            level_keys=np.zeros(levels),
            level_order=np.zeros(levels, np.int64),
            level_sides=np.zeros(levels, np.int8),
        )
