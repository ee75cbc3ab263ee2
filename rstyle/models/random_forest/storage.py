"""A forest's trees in the arrays in which R stores them."""

from collections.abc import Sequence

import numpy as np

from rstyle.base.arguments import text_vector
from rstyle.models.trees.predictors import Predictor
from rstyle.numerics.trees.ensemble import Ensemble
from rstyle.numerics.trees.sorted_columns import LEFT
from rstyle.objects import Matrix, RList, Vector

COLUMNS = ["left daughter", "right daughter", "split var", "split point", "status", "prediction"]


def node_table(trees: Ensemble, has_classes: bool) -> np.ndarray:
    """The nodes of all the trees, by `COLUMNS`. A factor's split point has a bit for each level."""
    nodes = trees.nodes
    is_inner, points = nodes["left"] > 0, nodes["cut"].copy()
    on_factor = is_inner & (trees.levels[nodes["variable"]] > 0)
    first_rows = trees.starts[trees.owners, 1]
    sides = trees.sides[(points + first_rows)[on_factor].astype(np.intp)]
    points[on_factor] = (sides == LEFT) @ 2 ** np.arange(sides.shape[1])
    places = np.array([nodes["left"] + 1, nodes["left"] + 2, nodes["variable"] + 1]) * is_inner
    status = np.where(is_inner, 1 if has_classes else -3, -1)
    predictions = (nodes["value"] + 1) * ~is_inner if has_classes else nodes["value"]
    return np.column_stack([*places, points, status, predictions])


def forest_list(
    trees: Ensemble, predictors: Sequence[Predictor], weights: np.ndarray, cutoff: np.ndarray
) -> RList:
    """R's `forest`. `weights` and `cutoff` are by class, and empty in regression."""
    sizes = np.diff(trees.starts[:, 0])
    padded = np.zeros((trees.size, sizes.max(), len(COLUMNS)))
    padded[np.arange(sizes.max()) < sizes[:, None]] = node_table(trees, len(cutoff) > 0)
    left, right, variable, _, status, classes = padded.T.astype(np.int64)
    points, means, names = padded.T[3], padded.T[5], [p.name for p in predictors]
    ncat = Vector(np.maximum(trees.levels, 1), names=names)
    xlevels = RList([text_vector(p.levels) if p.levels else 0.0 for p in predictors], names)
    start = {"ndbigtree": Vector(sizes), "nodestatus": Matrix(status)}
    counts = {"nrnodes": int(sizes.max()), "ntree": trees.size}
    if not len(cutoff):
        arrays = {"leftDaughter": left, "rightDaughter": right, "nodepred": means}
        arrays |= {"bestvar": variable, "xbestsplit": points}
        own = {name: Matrix(array) for name, array in arrays.items()} | {"ncat": ncat}
        return RList({**start, **own, **counts, "xlevels": xlevels})
    arrays = {"bestvar": variable, "treemap": np.stack([left, right], axis=1)}
    arrays |= {"nodepred": classes, "xbestsplit": points}
    own = {name: Matrix(array) for name, array in arrays.items()}
    own |= {"pid": Vector(weights), "cutoff": Vector(cutoff.copy()), "ncat": ncat}
    widest = {"maxcat": int(ncat.values.max())}
    return RList({**start, **own, **widest, **counts, "nclass": len(cutoff), "xlevels": xlevels})
