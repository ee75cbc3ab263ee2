"""A grown tree in the shapes that R stores it: `frame`, `splits`, `csplit` and the importances."""

import math
from collections import defaultdict

import numpy as np
import pandas as pd

from rstyle.models.rpart.methods.method import Method
from rstyle.models.trees.nodes import NodeFrame
from rstyle.models.trees.predictors import Predictor
from rstyle.models.trees.printing import LEAF
from rstyle.numerics.rpart.records import ANOVA, WEIGHT, Tree
from rstyle.numerics.trees.sorted_columns import UNDECIDED
from rstyle.objects import Matrix, Vector
from rstyle.objects.collation import collation_order
from rstyle.objects.storage import text_array


class RpartFrame(NodeFrame):
    """The `frame` of an rpart tree."""

    numeric_matrix = "yval2"

    @property
    def yval2(self) -> Matrix | None:
        """Each node's full response, if it is more than `yval`."""
        names = self.columns_of("yval2")
        titles = ["nodeprob" * name.endswith("nodeprob") for name in names]
        dimnames = [None, titles if any(titles) else None]
        return Matrix(self[names].to_numpy(), dimnames=dimnames) if names else None


def split_variables(tree: Tree, predictors: list[Predictor]) -> list[str]:
    """The name of the variable on which each node is split."""
    variables = tree.splits.records["variable"]
    return [
        predictors[variables[first]].name if right else LEAF
        for first, right in tree.nodes[["first_split", "right"]].tolist()
    ]


def node_frame(tree: Tree, predictors: list[Predictor], response: Method) -> RpartFrame:
    """R's `frame`."""
    nodes = tree.nodes
    columns = {
        "var": text_array(split_variables(tree, predictors)),
        "n": tree.sizes,
        "wt": tree.tallies[:, WEIGHT],
        "dev": nodes["risk"],
        "yval": response.yval(tree),
        "complexity": tree.relative(nodes["complexity"]),
        "ncompete": np.maximum(nodes["primaries"] - 1, 0),
        "nsurrogate": nodes["surrogates"],
    } | {f"yval2.{name}": column for name, column in response.yval2(tree).items()}
    vectors = {name: Vector(column.copy()) for name, column in columns.items()}
    return RpartFrame.of(vectors, pd.Index(nodes["number"].copy()))


def level_sides(tree: Tree, index: int, predictor: Predictor) -> np.ndarray:
    """The side that each level takes in one split on a factor."""
    count = len(predictor.levels)
    if not predictor.ordered:
        return tree.splits.sides[index, :count]
    split = tree.splits.records[index]
    return np.where(np.arange(1, count + 1) <= split["cut"], split["below"], -split["below"])


def split_matrix(tree: Tree, predictors: list[Predictor]) -> Matrix:
    """R's `splits`. For a factor, "ncat" counts the levels and "index" is a row of `csplit`."""
    records = tree.splits.records
    ncat, index = records["below"].copy(), records["cut"].copy()
    for row, split in enumerate(_factor_splits(tree, predictors), start=1):
        ncat[split], index[split] = len(predictors[records["variable"][split]].levels), row
    values = np.column_stack(
        [records["count"], ncat, records["quality"], index, records["adjusted"]]
    )
    names = [predictors[variable].name for variable in records["variable"]]
    return Matrix(values, dimnames=[names, ["count", "ncat", "improve", "index", "adj"]])


def level_matrix(tree: Tree, predictors: list[Predictor]) -> Matrix | None:
    """R's `csplit`, if any split is on a factor."""
    splits = _factor_splits(tree, predictors)
    if not splits:
        return None
    used = [predictors[variable] for variable in tree.splits.records["variable"][splits]]
    any_ordered = any(predictor.ordered for predictor in used)
    width = max(len(p.levels) for p in predictors if any_ordered or not p.ordered)
    sides = np.full((len(splits), width), UNDECIDED)
    for row, split, predictor in zip(sides, splits, used):
        taken = level_sides(tree, split, predictor)
        row[: len(taken)] = taken
    return Matrix(sides + 2)


def _factor_splits(tree: Tree, predictors: list[Predictor]) -> list[int]:
    """The splits on unordered factors, and then those on ordered ones."""
    used = [predictors[variable] for variable in tree.splits.records["variable"].tolist()]
    return sorted((i for i, p in enumerate(used) if p.levels), key=lambda i: used[i].ordered)


def importance(tree: Tree, predictors: list[Predictor], response: Method) -> Vector | None:
    """A split's improvement counts for its variable, and for each surrogate as far as it agrees."""
    records, credits = tree.splits.records, defaultdict(list)
    for node in tree.nodes[tree.nodes["right"] > 0]:
        first = node["first_split"]
        gain = records["quality"][first] * (node["risk"] if response.criterion.kind == ANOVA else 1)
        credits[predictors[records["variable"][first]].name].append(gain)
        for surrogate in records[first + node["primaries"] :][: node["surrogates"]]:
            credits[predictors[surrogate["variable"]].name].append(gain * surrogate["adjusted"])
    if not credits:
        return None
    totals = Vector(np.array([math.fsum(gains) for gains in credits.values()]), names=list(credits))
    by_name = totals.at(collation_order(text_array(credits)))
    return by_name.at(np.argsort(-by_name.values, kind="stable"))
