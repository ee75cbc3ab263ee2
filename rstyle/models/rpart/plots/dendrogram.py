"""R's `plot(tree)`, and the `text(tree)` that labels it."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import warn
from rstyle.format.settings import settings
from rstyle.format.text import widest
from rstyle.generics import plot, text
from rstyle.graphics import par, polygon, rect
from rstyle.models.rpart.labels import label_length, split_labels
from rstyle.models.rpart.result import RpartFit
from rstyle.models.trees.dendrogram import (
    draw_dendrogram,
    latest_layout,
    write_captions,
    write_conditions,
)
from rstyle.models.trees.layout import Layout
from rstyle.typing import NumberLike, VectorLike


@plot.register
def _plot(
    x: RpartFit,
    uniform: bool = False,
    branch: NumberLike = 1,
    compress: bool = False,
    nspace: NumberLike | None = None,
    margin: NumberLike = 0,
    minbranch: NumberLike = 0.3,
    branch_col: VectorLike = 1,
    branch_lty: VectorLike = 1,
    branch_lwd: VectorLike = 1,
    **pars: object,
) -> None:
    """The branches of an rpart tree; `text` then labels them.

    uniform : bool
        Whether they are equally long, rather than showing what each split saves.
    branch, minbranch : float
        Their shape, from 0 for a V to 1 for square shoulders, and the shortest against the mean.
    compress, nspace
        Whether subtrees slide under their neighbours, and the room that they then leave.
    margin : float
        Extra space around the tree, as a share of its size.
    branch_col, branch_lty, branch_lwd
        Their colour, type and width.
    """
    branch = number(branch, "branch")
    space = number(branch if nspace is None else nspace, "nspace") if compress else None
    layout = Layout(bool(uniform), branch, space, number(minbranch, "minbranch"))
    lines = {"col": branch_col, "lty": branch_lty, "lwd": branch_lwd}
    draw_dendrogram(x.tree.nodes, layout, number(margin, "margin"), lines, pars)


@text.register
def _text(
    x: RpartFit,
    splits: bool = True,
    label: str | None = None,
    FUN: Callable[..., object] = text,
    all: bool = False,
    pretty: NumberLike | None = None,
    digits: NumberLike | None = None,
    use_n: bool = False,
    fancy: bool = False,
    fwidth: NumberLike = 0.8,
    fheight: NumberLike = 0.8,
    bg: VectorLike = "white",
    minlength: NumberLike = 1,
    **pars: object,
) -> None:
    """Above each split of an rpart tree the condition for going left, and under a leaf its value.

    splits, all, use_n : bool
        Whether to write the conditions, to label inner nodes too, and to add the nodes' counts.
    minlength, pretty : int
        A factor's levels are letters with 1, in full with 0, and otherwise abbreviated.
    fancy, fwidth, fheight, bg
        Whether nodes get boxes and ellipses, and the size and colour of those.
    """
    fit, nodes, layout = x, x.tree.nodes, latest_layout(x.tree.nodes)
    if label is not None:
        warn("argument 'label' is no longer used")
    digits = max(settings.digits - 3, 1) if digits is None else count(digits, "digits")
    conditions = split_labels(fit, digits, label_length(minlength, pretty))
    captions, is_inner = fit.response.captions(fit.tree, digits, use_n), nodes["right"] > 0
    if splits and fancy:
        _write_on_branches(nodes, layout, np.array(conditions, object), FUN, pars)
    elif splits:
        write_conditions(nodes, conditions, FUN, **pars)
    if fancy:
        shown = np.array(captions, object)[~is_inner | bool(all)]
        size = _frame_size(shown, number(fwidth, "fwidth"), number(fheight, "fheight"))
        _draw_frames(*layout.places(nodes), is_inner, *size, bg)
    write_captions(nodes, captions, bool(all), 0.5 if fancy else -0.5, FUN, **pars)


def _write_on_branches(
    nodes: np.ndarray,
    layout: Layout,
    conditions: np.ndarray,
    write: Callable[..., object],
    pars: dict[str, object],
) -> None:
    (inner,), (x, y), line = nodes["right"].nonzero(), layout.places(nodes), par("cxy")[1]
    across, up = (layout.shoulders(nodes, x) + x) / 2, (y[nodes["parent"]] + y) / 2
    for children, lift in ((inner + 1, 0.52), (nodes["right"][inner], -0.52)):
        write(across[children], up[children] + lift * line, conditions[children], **pars)


def _frame_size(captions: np.ndarray, width: float, height: float) -> tuple[float, float]:
    """A size under 1 is a share of the largest caption, and any other a number of characters."""
    rows = [caption.split("\n") for caption in captions]
    width *= max(map(widest, rows)) + 1 if width < 1 else 1
    height *= max(map(len, rows)) + 1 if height < 1 else 1
    character = par("cxy")
    return width * character[0], height * character[1]


def _draw_frames(
    x: np.ndarray, y: np.ndarray, inner: np.ndarray, width: float, height: float, fill: VectorLike
) -> None:
    """Boxes for leaves, and for inner nodes the ellipses that would enclose such boxes."""
    turn = np.append(np.linspace(0, 2 * np.pi, 60), np.nan)
    across = x[inner, None] + width * np.cos(turn) / np.sqrt(2)
    up = y[inner, None] + height * np.sin(turn) / np.sqrt(2)
    polygon(across.ravel(), up.ravel(), col=fill)
    x, y = x[~inner], y[~inner]
    rect(x - width / 2, y - height / 2, x + width / 2, y + height / 2, col=fill)
