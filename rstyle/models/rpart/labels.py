"""The words for each split, such as `Age< 55` and `Type=Small,Van`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rstyle import base
from rstyle.base.arguments import count, text_vector
from rstyle.models.rpart.components import level_sides
from rstyle.models.rpart.methods.method import compact
from rstyle.models.rpart.result import RpartFit
from rstyle.models.trees.nodes import level_names
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT
from rstyle.objects import Vector
from rstyle.typing import NumberLike


class Condition(NamedTuple):
    """What leads to a node from its parent: some levels of a variable, or one side of a cut."""

    node: int
    variable: int
    levels: list[str] | None
    is_below: bool
    cut: float


def conditions(fit: RpartFit, levels: Sequence[list[str]]) -> Iterator[Condition]:
    """The condition of each node but the root, with these names for each predictor's levels."""
    tree = fit.tree
    for index, (first, right) in enumerate(tree.nodes[["first_split", "right"]].tolist()):
        for child, side in ((index + 1, LEFT), (right, RIGHT)) if right else ():
            variable, cut, below = tree.splits.records[first][["variable", "cut", "below"]].item()
            chosen = None
            if levels[variable]:
                goes = level_sides(tree, first, fit.predictors[variable]) == side
                chosen = [name for name, going in zip(levels[variable], goes) if going]
            yield Condition(child, variable, chosen, below == side, cut)


def split_labels(fit: RpartFit, digits: int, minlength: int) -> list[str]:
    """For each node, its condition as R prints it.

    A factor's levels are in full if `minlength` is 0, letters if it is 1, and else abbreviated.
    """
    labels, gap = ["root"] * len(fit.tree.nodes), "" if minlength == 1 else ","
    names = [level_names(p.levels, None if minlength == 1 else minlength) for p in fit.predictors]
    for node, variable, levels, is_below, cut in conditions(fit, names):
        if levels is None:
            rule = ("< " if is_below else ">=") + compact([cut], digits)[0]
        else:
            rule = "=" + gap.join(levels)
        labels[node] = fit.predictors[variable].name + rule
    return labels


def label_length(minlength: NumberLike, pretty: NumberLike | None) -> int:
    """`minlength`, unless its older spelling `pretty` is given."""
    if pretty is None:
        return count(minlength, "minlength")
    return 4 if pretty is True else count(pretty, "pretty")


@base.labels.register
def _labels(
    object: RpartFit,
    digits: NumberLike = 4,
    minlength: NumberLike = 1,
    pretty: NumberLike | None = None,
) -> Vector:
    """An rpart tree gives each node's condition. `minlength` 0 has a factor's levels in full."""
    length = label_length(minlength, pretty)
    return text_vector(split_labels(object, count(digits, "digits"), length))
