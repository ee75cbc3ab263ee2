"""The data that the steps of tree growing share, in forms that numba can take."""

from typing import NamedTuple

import numpy as np

from rstyle.format.nan import mark_undefined

ANOVA, POISSON, GINI, INFORMATION = range(4)

# The columns of a tally. Each row adds `mass`, and `y * weight` to the amount of its lane:
#            mass                   y        lane
#   anova    weight                 y        0
#   poisson  weight * time          events   0
#   class    weight * class scale   1        its class
COUNT, WEIGHT, MASS, AMOUNT = range(4)

CASE = np.dtype([("y", "f8"), ("weight", "f8"), ("mass", "f8"), ("lane", "i8")])

SPLIT = np.dtype(
    [
        ("variable", "i8"),
        ("count", "i8"),  # rows that it judged
        ("merit", "f8"),  # improvement, or a surrogate's agreement
        ("adjusted", "f8"),  # a surrogate's agreement beyond going with the majority
        ("cut", "f8"),
        ("below", "i8"),  # the side for values under the cut
    ]
)

NODE = np.dtype(
    [
        ("parent", "i8"),
        ("right", "i8"),  # 0 in a leaf; a left child always follows its parent
        ("depth", "i8"),
        ("number", "i8"),  # 1 at the root; k has the children 2k and 2k + 1
        ("start", "i8"),  # its rows, in any ordering: the left child's, the right's, the rest
        ("left_stop", "i8"),
        ("right_stop", "i8"),
        ("stop", "i8"),
        ("value", "f8"),  # mean, rate, or class from 0
        ("risk", "f8"),
        ("complexity", "f8"),  # the price of a split at which its subtree is pruned away
        ("subtree_risk", "f8"),
        ("subtree_splits", "i8"),
        ("first_split", "i8"),  # the chosen split, then its competitors, then its surrogates
        ("primaries", "i8"),
        ("surrogates", "i8"),
        ("majority", "i8"),  # the side for rows that no split can judge
    ]
)


class Criterion(NamedTuple):
    """How nodes and splits are judged. Methods without classes have one lane."""

    kind: int
    scales: np.ndarray  # of each lane, when judging splits
    priors: np.ndarray  # of each lane, over its share of the data
    loss: np.ndarray  # true lane by predicted lane
    prior_events: float = 0.0  # what shrinks a Poisson rate
    prior_time: float = 0.0

    @classmethod
    def without_classes(cls, kind: int, prior_events: float = 0.0) -> "Criterion":
        return cls(kind, np.ones(1), np.ones(1), np.zeros((1, 1)), prior_events)


class Sample(NamedTuple):
    """The rows to learn from."""

    x: np.ndarray  # variables by rows; a factor holds codes from 0, and NaN is missing
    weighty_x: np.ndarray  # the same, but missing in rows of no weight, which choose no split
    levels: np.ndarray  # of each variable; 0 unless it is an unordered factor
    costs: np.ndarray
    gappy: np.ndarray  # whether each variable has missing values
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
    price: float = 0.0  # the risk that a split must save
    spare_surrogates: bool = True  # whether to find surrogates that no row can need
    plan: np.ndarray = np.zeros(0, bool)  # which nodes to split, in preorder, if that is known

    def bare(self) -> "Rules":
        """Rules that grow the same tree, but record only the splits that rows can follow."""
        return self._replace(max_competitors=0, spare_surrogates=False)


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
    means: np.ndarray  # with `stresses`, what `criteria.bound_terms` gives
    stresses: np.ndarray


class Workspace(NamedTuple):
    """Scratch arrays for one growing tree, so that kernels allocate nothing."""

    sweep: Sweep
    candidates: Splits  # the best of each variable
    ceilings: np.ndarray
    merits: np.ndarray
    largest_merit: np.ndarray  # so far in this tree, as one cell
    sides: np.ndarray  # by row
    votes: np.ndarray
    excesses: np.ndarray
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
        levels, lanes = int(sample.levels.max()), len(criterion.scales)
        left, right = np.zeros((2, AMOUNT + lanes))
        means, stresses = np.zeros((2, lanes))
        kind, scales = criterion.kind, criterion.scales
        return cls(
            sweep=Sweep(kind, scales, rules.min_bucket, left, right, means, stresses),
            candidates=Splits.empty(variables, levels),
            ceilings=np.empty(variables),
            merits=np.empty(variables),
            largest_merit=np.zeros(1),
            sides=np.zeros(rows, np.int8),
            votes=np.empty(rows),
            excesses=np.empty(rows, complex),
            rows=np.empty(rows, np.uint32),
            cases=np.empty(rows, CASE),
            x=np.empty(rows),
            by_level=np.zeros((levels, AMOUNT + lanes)),
            level_keys=np.zeros(levels),
            level_order=np.zeros(levels, np.int64),
            level_sides=np.zeros(levels, np.int8),
        )
