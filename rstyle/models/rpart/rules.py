"""`rpart_rules`: a tree as a rule for each leaf."""

from collections import Counter

import numpy as np

from rstyle.base.arguments import count, flag, text_vector, wrong_type
from rstyle.format.numbers import format_numbers
from rstyle.format.text import pad_all
from rstyle.models.rpart.labels import Condition, conditions
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.plots.box_text import whole_predictors
from rstyle.models.rpart.result import RpartFit
from rstyle.numerics.rpart.records import WEIGHT
from rstyle.objects import Frame, report
from rstyle.objects.labels import as_labels, label_texts
from rstyle.typing import NumberLike

_Column = tuple[str, list[str]]
_Path = dict[int, list[Condition]]
"""The conditions on the way to a node, by variable."""


class Rules(Frame):
    """A frame of words, with a row for each leaf, that prints as sentences."""

    r_class = ("rpart.rules", "data.frame")


def rpart_rules(
    x: RpartFit,
    *,
    cover: bool = False,
    nn: bool = False,
    roundint: bool = True,
    digits: NumberLike = 2,
) -> Rules:
    """The prediction at each leaf of a tree, and the conditions that lead to it.

    Parameters
    ----------
    x : RpartFit
    cover, nn : bool
        Whether to show the share of the rows in each leaf, and its number.
    roundint, digits
        As for `rpart_plot`.

    Returns
    -------
    Frame
        The leaves go from the lowest prediction to the highest.

    Examples
    --------
    >>> rpart_rules(rpart("dist ~ speed", data("cars")))
     dist
       18 when speed <  13
       40 when speed is 13 to 18
       65 when speed >=       18
    """
    if not isinstance(x, RpartFit):
        raise wrong_type(x, "x", "a tree from rpart")
    digits, leaves = count(digits, "digits", least=1), np.flatnonzero(x.tree.nodes["right"] == 0)
    order, outcomes = _outcomes(x, leaves, digits)
    paths = list(map(_paths(x).__getitem__, leaves[order]))
    numbers = [str(label) for label in x.frame.index[leaves[order]]]
    columns = [("nn", numbers)] * flag(nn, "nn") + outcomes
    columns.append(("", ["when" if path else "null model" for path in paths]))
    is_whole = whole_predictors(x) & flag(roundint, "roundint")
    uses = Counter(variable for path in paths for variable in path)
    is_begun = np.zeros(len(paths), bool)
    ranked = [] if (importance := x.variable_importance) is None else label_texts(importance.names)
    for variable in sorted(uses, key=lambda j: (-uses[j], ranked.index(x.predictors[j].name))):
        is_used = np.array([variable in path for path in paths])
        words = [
            np.where(is_begun & is_used, "&", "").tolist(),
            np.where(is_used, x.predictors[variable].name, "").tolist(),
            *_limits([path.get(variable, []) for path in paths], is_whole[variable], digits),
        ]
        columns += [("", each) for each in words if any(each)]
        is_begun |= is_used
    if flag(cover, "cover"):
        weights = x.tree.tallies[:, WEIGHT]
        columns.append(("  cover", [f"{each:.0%}" for each in weights[leaves[order]] / weights[0]]))
    return Rules(Frame.of([(k, text_vector(v)) for k, v in columns], as_labels(numbers)))


def _paths(fit: RpartFit) -> dict[int, _Path]:
    parents = {
        child: i
        for i, right in enumerate(fit.tree.nodes["right"])
        if right
        for child in (i + 1, right)
    }
    paths: dict[int, _Path] = {0: {}}
    for step in conditions(fit, [each.levels for each in fit.predictors]):
        above = paths[parents[step.node]]
        paths[step.node] = above | {step.variable: [*above.get(step.variable, []), step]}
    return paths


def _outcomes(fit: RpartFit, leaves: np.ndarray, digits: int) -> tuple[np.ndarray, list[_Column]]:
    """The order of the leaves, and their values, chances of the second class, or classes."""
    response, name = fit.response, str(fit.terms and fit.terms.response)
    if not isinstance(response, Classification) or len(response.levels) == 2:
        values = fit.tree.nodes["value"][leaves]
        if isinstance(response, Classification):
            values = response.probabilities(fit.tree)[leaves, 1]
        order = np.argsort(values, kind="stable")
        if isinstance(response, Classification):
            return order, [(name, [f"{value:.2f}" for value in values[order]])]
        return order, [(name, format_numbers(values[order], digits))]
    codes, shares = response.codes(fit.tree)[leaves], response.probabilities(fit.tree)[leaves]
    order = np.lexsort([shares.max(axis=1), codes])
    texts = [f"{share:.2f}".removeprefix("0") for share in shares[order].ravel()]
    cells = np.reshape(pad_all(texts, "right"), shares.shape)
    width = len(cells[0, 0])
    heading = " ".join(level[:width].rjust(width) for level in response.levels)
    return order, [
        (name, [response.levels[code] for code in codes[order]]),
        (f"{heading} ", [f"[{' '.join(row)}]" for row in cells]),
    ]


def _limits(steps: list[list[Condition]], is_whole: bool, digits: int) -> list[list[str]]:
    """Columns of words that say what one variable is on each path."""
    if any(each and each[-1].levels is not None for each in steps):
        levels = [" or ".join(each[-1].levels or []) if each else "" for each in steps]
        return [["is" if each else "" for each in steps], levels]
    cuts = sorted({step.cut for each in steps for step in each})
    # A cut often ends in 5, which is rounded up.
    shown = format_numbers(np.ceil(cuts) if is_whole else np.multiply(cuts, 1 + 1e-10), digits)
    texts = dict(zip(cuts, map(str.strip, shown)))
    ends = [{step.is_below: texts[step.cut] for step in each} for each in steps]
    has_ranges, rows = any(len(each) == 2 for each in ends), []
    for each in ends:
        low, high = each.get(False, ""), each.get(True, "")
        if low and high:
            rows.append(["is", low, "to", high])
        elif low:
            rows.append([">=", "", "", low] if has_ranges else [">=", low, "", ""])
        else:
            rows.append(["< " if high else "", high, "", ""])
    return list(map(list, zip(*rows)))


@report.register
def _report(x: Rules, digits: int | None = None) -> str:
    columns = [pad_all([name, *cells.values], "right") for name, cells in x.vectors()]
    return "\n".join(f" {' '.join(row)}".rstrip() for row in zip(*columns))
