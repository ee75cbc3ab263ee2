"""Pictures of a `tree` and of its prunings."""

import numpy as np

from rstyle import graphics
from rstyle.base.arguments import count, flag
from rstyle.errors import match_arg
from rstyle.format.numbers import format_numbers
from rstyle.format.settings import settings
from rstyle.generics import plot, text
from rstyle.graphics import axis, box
from rstyle.graphics.page.settings import inline_only
from rstyle.models.tree.pruning import TreeSequence
from rstyle.models.tree.report import level_length, value_texts
from rstyle.models.tree.result import TreeFit
from rstyle.models.trees.dendrogram import draw_dendrogram, write_captions, write_conditions
from rstyle.models.trees.layout import Layout
from rstyle.models.trees.printing import joined_rows, significant
from rstyle.typing import NumberLike, VectorLike


@plot.register
def _plot(x: TreeFit, y: str | None = None, type: str = "proportional", **pars: object) -> None:
    """The branches of a `tree`; `text` then labels them.

    y, type : {"proportional", "uniform"}
        Whether their lengths show the deviance that each split saves.
    """
    is_uniform = match_arg(y or type, ["proportional", "uniform"], "type") == "uniform"
    layout = Layout(is_uniform, minbranch=0, relative=False)
    draw_dendrogram(x.nodes, layout, 0, inline_only(pars), pars)


@text.register
def _text(
    x: TreeFit,
    splits: bool = True,
    label: str | None = "yval",
    all: bool = False,
    pretty: NumberLike | None = None,
    digits: NumberLike | None = None,
    **pars: object,
) -> None:
    """Above each split of a `tree` the condition for going left, and under each leaf a label.

    splits, all : bool
        Whether to write the conditions, and whether to label inner nodes too.
    label : {"yval", "yprob", "n", "dev", None}
        The column of `frame` to write.
    pretty : int, optional
        A factor's levels are letters by default, in full with 0, and otherwise abbreviated.
    digits : int, optional
    """
    digits = max(settings.digits - 3, 1) if digits is None else count(digits, "digits", least=1)
    pars = {"xpd": True, **pars}
    if flag(splits, "splits"):
        write_conditions(x.nodes, x.conditions(level_length(pretty)), text, **pars)
    if label is not None:
        captions = node_labels(x, label, digits)
        lift = -0.5 * (captions[0].count("\n") + 1)
        write_captions(x.nodes, captions, flag(all, "all"), lift, text, **pars)


def node_labels(fit: TreeFit, label: str, digits: int) -> list[str]:
    """A column of the tree's `frame`, as text."""
    label = match_arg(label, ["yval", "n", "dev", *["yprob"] * bool(fit.levels)], "label")
    if label == "yprob":
        return joined_rows(significant(fit.grown.shares.ravel(), digits), len(fit.levels), "\n")
    if label == "yval":
        return [value.strip() for value in value_texts(fit, digits)]
    return [v.strip() for v in significant(fit.nodes["weight" if label == "n" else "risk"], digits)]


@plot.register
def _plot_sequence(
    x: TreeSequence,
    *,
    type: str = "l",
    ylim: VectorLike | None = None,
    order: str = "increasing",
    **pars: object,
) -> None:
    """The error of each pruning of a `tree` against its size, with the costs along the top.

    order : {"increasing", "decreasing"}
        Of the sizes.
    """
    sign = 1 if match_arg(order, ["increasing", "decreasing"], "order") == "increasing" else -1
    sizes, steps = sign * x.size.values, "S" if type == "l" else type
    own = {"type": steps, "xlab": "size", "ylab": x.method, "ylim": ylim, "axes": False}
    plot(sizes, x.dev, **own | pars)
    box()
    axis(2)
    ticks = np.unique(np.round(graphics.pretty(sizes).values))
    axis(1, ticks, format_numbers(np.abs(ticks)))
    axis(3, sizes, [cost.strip() for cost in significant(x.k.values, 2)])
