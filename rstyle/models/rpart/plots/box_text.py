"""What `prp` writes in its boxes and at its splits."""

import math
import textwrap

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.models.rpart.labels import conditions
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.methods.poisson import Poisson
from rstyle.models.rpart.result import RpartFit
from rstyle.models.trees.nodes import level_names
from rstyle.models.trees.predictors import predictor_values
from rstyle.numerics.rpart.records import AMOUNT, WEIGHT

_MOST_SHARES = 6
_CONDITION_WIDTH = 22
_WITHOUT_CLASS = (5, 7, 11)


def usual_extra(fit: RpartFit) -> int:
    """What `extra="auto"` stands for."""
    if not isinstance(fit.response, Classification):
        return 100
    classes = len(fit.response.levels)
    return 106 if classes == 2 else 104 if classes <= _MOST_SHARES else 108


def node_texts(fit: RpartFit, extra: int, digits: int, varlen: int) -> tuple[list[str], list[str]]:
    """Each node's prediction, and the lines that `extra` adds."""
    tree, response, (with_share, detail) = fit.tree, fit.response, divmod(extra, 100)
    lines = [_details(fit, detail)] if detail else []
    if with_share:
        percents = 100 * tree.tallies[:, WEIGHT] / tree.tallies[0, WEIGHT]
        lines.append(["<1%" if 0 < percent < 0.5 else f"{percent:.0f}%" for percent in percents])
    if not isinstance(response, Classification):
        values = [format_number(value, digits) for value in tree.nodes["value"].tolist()]
    elif detail in _WITHOUT_CLASS:
        values = lines.pop(0)
    else:
        names = shortened(response.levels, varlen)
        values = [names[code] for code in response.codes(tree)]
    return values, list(map("\n".join, zip(*lines))) or [""] * len(values)


def _details(fit: RpartFit, detail: int) -> list[str]:
    tree, response, counts = fit.tree, fit.response, fit.tree.tallies[:, AMOUNT:]
    if isinstance(response, Poisson) and detail in (1, 2):
        return [f"{e:g}" + f" / {n}" * (detail == 1) for e, n in zip(counts[:, 0], tree.sizes)]
    if not isinstance(response, Classification):
        if detail != 1:
            raise RError("'extra' must be 0, 1, 100 or 101, as this is no classification tree")
        return [f"n={size}" for size in tree.sizes]
    own, totals = (np.arange(len(counts)), response.codes(tree)), tree.tallies[:, WEIGHT]
    if detail == 1:
        return ["  ".join(f"{n:g}" for n in row) for row in counts]
    if detail in (2, 3):
        parts = counts[own] if detail == 2 else totals - counts[own]
        return [f"{part:g} / {total:g}" for part, total in zip(parts, totals)]
    if detail > max(_WITHOUT_CLASS):
        raise RError("'extra' must be from 0 to 11, or 100 more than that")
    shares = response.probabilities(tree) * (totals[:, None] / totals[0] if detail > 8 else 1)
    shown = (
        shares[own][:, None] if detail == 8 else shares if detail in (4, 5, 9) else shares[:, 1:2]
    )
    return [" ".join(f"{share:.2f}".removeprefix("0") for share in row) for row in shown]


def split_texts(
    fit: RpartFit, digits: int, varlen: int, faclen: int, roundint: bool, clip_facs: bool
) -> tuple[list[str], list[str]]:
    """For each node, the variable that leads to it, and the rest of its condition."""
    variables = shortened([predictor.name for predictor in fit.predictors], varlen)
    levels = [
        level_names(p.levels, None) if faclen == 1 else shortened(p.levels, faclen)
        for p in fit.predictors
    ]
    is_whole = whole_predictors(fit) & roundint
    names, rules = [""] * len(fit.tree.nodes), [""] * len(fit.tree.nodes)
    for node, variable, chosen, is_below, cut in conditions(fit, levels):
        is_clipped = chosen is not None and clip_facs
        names[node] = "" if is_clipped else variables[variable]
        if chosen is None:
            shown = format_number(float(math.ceil(cut)) if is_whole[variable] else cut, digits)
            rules[node] = f"{'<' if is_below else '>='} {shown}"
        else:
            rules[node] = ("" if is_clipped else "= ") + ("" if faclen == 1 else ", ").join(chosen)
    return names, rules


def whole_predictors(fit: RpartFit) -> np.ndarray:
    """Whether each predictor has only whole numbers, so that its cuts can be rounded up."""
    return ~(predictor_values(fit.training, fit.predictors) % 1 > 0).any(axis=1)


def wrapped(name: str, rule: str) -> str:
    """A condition, on several lines if it is long."""
    return textwrap.fill(f"{name} {rule}".strip(), _CONDITION_WIDTH, break_long_words=False)


def shortened(names: list[str], length: int) -> list[str]:
    """Abbreviated to a positive `length`; or cut to minus it, as far as they stay distinct."""
    if length >= 0:
        return level_names(names, length)
    while len({name[:-length] for name in names}) < len(set(names)):
        length -= 1
    return [name[:-length] for name in names]
