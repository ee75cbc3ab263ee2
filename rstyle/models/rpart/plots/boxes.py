"""A tree of coloured boxes that can be read without a key."""

import textwrap
from typing import Any

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.generics import text
from rstyle.graphics import par, plot_new, plot_window, rgb, segments, strheight, strwidth, title
from rstyle.graphics.elements.text import boxed_text
from rstyle.models.rpart.labels import split_labels
from rstyle.models.rpart.methods.classes import Classes
from rstyle.models.rpart.plots.layout import Layout, draw_branches
from rstyle.models.rpart.pruning import as_tree
from rstyle.models.rpart.result import TreeFit
from rstyle.numerics.rpart.records import AMOUNT, WEIGHT
from rstyle.objects import NA

# Okabe and Ito's colours, which most colour-blind readers can tell apart.
_HUES = np.array(
    [(86, 180, 233), (230, 159, 0), (0, 158, 115), (204, 121, 167), (240, 228, 66), (213, 94, 0)]
)
_MOST_SHARES = 6
_CONDITION_WIDTH = 22
_BORDER_INCHES = 0.2  # around a box's text at cex 1, with the gap to the next box


def rpart_plot(
    x: TreeFit,
    type: Any = 2,
    extra: Any = "auto",
    fallen_leaves: bool = True,
    digits: Any = 3,
    cex: Any = None,
    tweak: Any = 1,
    main: Any = None,
) -> None:
    """Draw a tree as boxes. Rows that meet the condition under a box go left.

    With `type` 0 only leaves have boxes. Under its prediction a box has, by `extra`: 0 nothing,
    1 its counts, 2 how many are right, 3 how many are wrong, 4 each class's probability, 6 the
    second class's, 8 the predicted class's; adding 100 appends its share of the data. The text
    shrinks to fit, times `tweak`, unless `cex` is set.

    >>> rpart_plot(rpart("Species ~ .", data("iris")))
    """
    fit, digits, tweak = as_tree(x), count(digits, "digits", least=1), number(tweak, "tweak")
    nodes = fit.tree.nodes
    is_inner, levels = nodes["right"] > 0, int(nodes["depth"].max()) + 1
    inner, boxed = np.flatnonzero(is_inner), ~is_inner | (count(type, "type") > 0)
    across = Layout(uniform=True).places(nodes)[0]
    up = np.where(is_inner | (not fallen_leaves), levels - 1 - nodes["depth"], 0.0)
    captions, conditions = _captions(fit, extra, digits), _conditions(fit, digits, inner)
    old = par(mar=[0.5, 0.5, 0.5 if main is None else 3, 0.5])
    try:
        plot_new()
        plot_window([0.5, across.max() + 0.5], [-0.4, levels - 0.6], xaxs="i", yaxs="i")
        size = _fitting_size(captions, conditions, levels) if cex is None else number(cex, "cex")
        style: dict[str, Any] = {"cex": size * tweak, "xpd": True}
        if len(inner):
            forks = up - 0.5 * (is_inner & boxed)
            _draw_lines(nodes, across, up, forks)
            boxed_text(across[inner], forks[inner], conditions, border=NA, pad=0.2, font=2, **style)
            first = [1, nodes["right"][0]]
            text(across[first], forks[0], ["yes", "no"], pos=3, offset=0.2, font=3, **style)
        shown, fills = np.array(captions, object)[boxed], _fills(fit).values[boxed]
        boxed_text(across[boxed], up[boxed], shown, fill=fills, border="gray30", **style)
        title(main)
    finally:
        par(old)


def _draw_lines(nodes: np.ndarray, x: np.ndarray, y: np.ndarray, forks: np.ndarray) -> None:
    draw_branches(nodes, x, forks, x, col="gray40")
    segments(x[0], y[0], x[0], forks[0], col="gray40")


def _captions(fit: TreeFit, extra: Any, digits: int) -> list[str]:
    tree, response = fit.tree, fit.response
    if isinstance(response, Classes):
        lines = [response.captions(tree, digits, use_n=False)]
        usual = 104 if len(response.levels) <= _MOST_SHARES else 108
    else:
        lines, usual = [[format_number(v, digits) for v in tree.nodes["value"].tolist()]], 100
    with_share, detail = divmod(usual if extra == "auto" else count(extra, "extra"), 100)
    if detail:
        lines.append(_details(fit, detail))
    if with_share:
        percents = 100 * tree.tallies[:, WEIGHT] / tree.tallies[0, WEIGHT]
        lines.append(["<1%" if 0 < percent < 0.5 else f"{percent:.0f}%" for percent in percents])
    return list(map("\n".join, zip(*lines)))


def _details(fit: TreeFit, detail: int) -> list[str]:
    tree, response = fit.tree, fit.response
    if not isinstance(response, Classes):
        if detail != 1:
            raise RError("'extra' must be 0, 1, 100 or 101, as this is no classification tree")
        return [f"n={size}" for size in tree.sizes]
    counts, shares = tree.tallies[:, AMOUNT:], response.probabilities(tree)
    own, totals = (np.arange(len(counts)), response.codes(tree)), tree.tallies[:, WEIGHT]
    if detail == 1:
        return ["  ".join(f"{n:g}" for n in row) for row in counts]
    if detail in (2, 3):
        parts = counts[own] if detail == 2 else totals - counts[own]
        return [f"{part:g} / {total:g}" for part, total in zip(parts, totals)]
    chosen = {4: shares, 6: shares[:, 1:2], 8: shares[own][:, None]}
    if detail not in chosen:
        raise RError("'extra' must be 0, 1, 2, 3, 4, 6 or 8, or 100 more than one of those")
    return [" ".join(f"{share:.2f}".removeprefix("0") for share in row) for row in chosen[detail]]


def _conditions(fit: TreeFit, digits: int, inner: np.ndarray) -> list[str]:
    labels = split_labels(fit, digits, minlength=0, spaced=True)
    return [textwrap.fill(labels[i + 1], _CONDITION_WIDTH, break_long_words=False) for i in inner]


def _fills(fit: TreeFit) -> Any:
    """A class's hue, deeper as it is surer; or one hue, deeper as the prediction is larger."""
    if isinstance(fit.response, Classes):
        hues = _HUES[fit.response.codes(fit.tree) % len(_HUES)]
        depths = np.nan_to_num(fit.response.probabilities(fit.tree).max(axis=1)) ** 2
    else:
        values = fit.tree.nodes["value"]
        hues, depths = _HUES[:1], np.nan_to_num(values - values.min()) / (np.ptp(values) or 1)
    return rgb(*(1 - (1 - hues / 255) * (0.1 + 0.75 * depths[:, None])).T)


def _fitting_size(captions: list[str], conditions: list[str], levels: int) -> float:
    """The largest size, up to 1, at which neighbouring boxes and conditions stay apart."""
    width, height = par("pin")
    leaves = len(conditions) + 1
    wide, tall = (measure(captions, "inches").values.max() for measure in (strwidth, strheight))
    if conditions:
        wide = max(wide, strwidth(conditions, "inches", font=2).values.max() / 1.6)
        tall += strheight(conditions, "inches").values.max() + _BORDER_INCHES
    across, up = width / leaves / (wide + _BORDER_INCHES), height / levels / (tall + _BORDER_INCHES)
    return min(1.0, across, up)
