"""Looking inside a forest: one tree, the trees' sizes, and the variables that they use."""

import numpy as np

from rstyle.base.arguments import count, flag, text_vector
from rstyle.errors import RError
from rstyle.models.random_forest.result import ForestFit, as_forest
from rstyle.models.random_forest.storage import COLUMNS, node_table
from rstyle.objects import Frame, Matrix, RList, Vector, as_factor
from rstyle.objects.labels import row_numbers
from rstyle.typing import NumberLike


def getTree(rfobj: ForestFit, k: NumberLike = 1, labelVar: bool = False) -> Matrix | Frame:
    """One tree of a forest, with a row for each node.

    Parameters
    ----------
    rfobj : ForestFit
    k : int
        Which tree, from 1.
    labelVar : bool
        Whether to give a frame, with names for the variables and classes.

    Returns
    -------
    Matrix or Frame
        Values up to the split point go left. For a factor, its bits are the levels that do.

    Examples
    --------
    >>> set_seed(1)
    >>> getTree(randomForest("Species ~ .", data("iris"), ntree=1, maxnodes=2))
      left daughter right daughter split var split point status prediction
    1             2              3         3        2.45      1          0
    2             0              0         0        0.00     -1          1
    3             0              0         0        0.00     -1          2
    """
    fit, k = as_forest(rfobj, "rfobj"), count(k, "k", least=1)
    if k > fit.trees.size:
        raise RError(f"There are fewer than {k} trees in the forest")
    table = node_table(fit.trees.part(k - 1, k), bool(fit.levels))
    if not flag(labelVar, "labelVar"):
        return Matrix(table, dimnames=[row_numbers(len(table)), COLUMNS])

    def named(column: str, names: list[str]) -> Vector:
        return text_vector([None, *names][int(code)] for code in table[:, COLUMNS.index(column)])

    columns = {name: Vector(values) for name, values in zip(COLUMNS, table.T)}
    labels = {"split var": as_factor(named("split var", fit.variable_names))}
    labels |= {"prediction": named("prediction", fit.levels)} if fit.levels else {}
    return Frame.of(columns | labels, row_numbers(len(table)))


def treesize(x: ForestFit, terminal: bool = True) -> Vector:
    """The number of leaves in each tree of a forest, or unless `terminal` of all its nodes.

    >>> treesize(randomForest("Species ~ .", data("iris"), ntree=3, maxnodes=2))
    [1] 2 2 2
    """
    sizes = np.diff(as_forest(x).trees.starts[:, 0])
    return Vector((sizes + 1) / 2 if flag(terminal, "terminal") else sizes)


def varUsed(x: ForestFit, by_tree: bool = False, count: bool = True) -> Vector | Matrix | RList:
    """How often a forest splits on each variable, or unless `count` which ones it uses.

    >>> varUsed(randomForest("Species ~ Petal.Width", data("iris"), ntree=3, maxnodes=2))
    [1] 3
    """
    trees = as_forest(x).trees
    uses = np.zeros((len(trees.levels), trees.size), np.int64)
    np.add.at(uses, (trees.nodes["variable"], trees.owners), trees.nodes["left"] > 0)
    if flag(count, "count"):
        return Matrix(uses) if flag(by_tree, "by_tree") else Vector(uses.sum(axis=1))
    if flag(by_tree, "by_tree"):
        return RList(Vector(np.flatnonzero(column) + 1) for column in uses.T)
    return Vector(np.flatnonzero(uses.any(axis=1)) + 1)
