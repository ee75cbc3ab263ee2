"""The words for each split, such as `Age< 55` and `Type=Small,Van`."""

import string
from typing import Any

from rstyle.base.arguments import count, text_vector
from rstyle.base.text.abbreviation import abbreviate
from rstyle.format.numbers import format_numbers
from rstyle.models.rpart.components import level_sides
from rstyle.models.rpart.methods.method import compact
from rstyle.models.rpart.result import TreeFit
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT


def split_labels(fit: TreeFit, digits: int, minlength: int, spaced: bool = False) -> list[str]:
    """For each node, the condition that leads to it from its parent.

    A factor's levels are in full if `minlength` is 0, letters if it is 1, and else abbreviated.
    `spaced` labels are for reading rather than as R writes them.
    """
    tree = fit.tree
    labels = ["root"] * len(tree.nodes)
    levels = [_shortened(predictor.levels, minlength) for predictor in fit.predictors]
    for index, (first, right) in enumerate(tree.nodes[["first_split", "right"]].tolist()):
        if not right:
            continue
        split = tree.splits.records[first]
        predictor, names = fit.predictors[split["variable"]], levels[split["variable"]]
        for child, side in ((index + 1, LEFT), (right, RIGHT)):
            if names:
                goes = level_sides(tree, first, predictor) == side
                chosen = [name for name, going in zip(names, goes) if going]
                relation, value = (
                    "=",
                    (", " if spaced else "" if minlength == 1 else ",").join(chosen),
                )
            else:
                relation = "< " if split["below"] == side else ">="
                (value,) = (
                    format_numbers(split["cut"], digits)
                    if spaced
                    else compact([split["cut"]], digits)
                )
            labels[child] = (
                predictor.name + (f" {relation.strip()} " if spaced else relation) + value
            )
    return labels


def label_length(minlength: Any, pretty: Any) -> int:
    """`minlength`, unless its older spelling `pretty` is given."""
    if pretty is None:
        return count(minlength, "minlength")
    return 4 if pretty is True else count(pretty, "pretty")


def _shortened(levels: list[str], minlength: int) -> list[str]:
    if minlength == 1:
        letters = string.ascii_letters
        return [letters[min(i, len(letters) - 1)] for i in range(len(levels))]
    return list(abbreviate(text_vector(levels), minlength)) if minlength and levels else levels
