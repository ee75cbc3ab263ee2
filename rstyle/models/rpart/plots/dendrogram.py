"""R's `plot(tree)`, and the `text(tree)` that labels it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError, warn
from rstyle.format.settings import settings
from rstyle.format.text import widest
from rstyle.generics import plot, text
from rstyle.graphics import par, polygon, rect
from rstyle.models.rpart.labels import label_length, split_labels
from rstyle.models.rpart.plots.layout import Layout, draw_branches
from rstyle.models.rpart.result import TreeFit


@dataclass
class _Latest:
    """`text` places its labels as the latest `plot` placed its nodes."""

    layout: Layout | None = None


_latest = _Latest()


@plot.register
def _plot(
    fit: TreeFit,
    uniform: bool = False,
    branch: Any = 1,
    compress: bool = False,
    nspace: Any = None,
    margin: Any = 0,
    minbranch: Any = 0.3,
    branch_col: Any = 1,
    branch_lty: Any = 1,
    branch_lwd: Any = 1,
    **pars: Any,
) -> None:
    """The branches, whose lengths show what each split saves unless they are `uniform`."""
    nodes, branch, margin = _split_nodes(fit), number(branch, "branch"), number(margin, "margin")
    space = number(branch if nspace is None else nspace, "nspace") if compress else None
    layout = Layout(bool(uniform), branch, space, number(minbranch, "minbranch"))
    x, y = layout.places(nodes)
    corners = ([v.min() - margin * np.ptp(v), v.max() + margin * np.ptp(v)] for v in (x, y))
    plot(*corners, **{"type": "n", "axes": False, "xlab": "", "ylab": ""} | pars)
    _latest.layout = layout
    if branch > 0:
        text(x[0], y[0], "|")
    shoulders = layout.shoulders(nodes, x)
    draw_branches(nodes, x, y, shoulders, col=branch_col, lty=branch_lty, lwd=branch_lwd)


@text.register
def _text(
    fit: TreeFit,
    splits: bool = True,
    label: Any = None,
    FUN: Callable[..., Any] = text,
    all: bool = False,
    pretty: Any = None,
    digits: Any = None,
    use_n: bool = False,
    fancy: bool = False,
    fwidth: Any = 0.8,
    fheight: Any = 0.8,
    bg: Any = "white",
    minlength: Any = 1,
    **pars: Any,
) -> None:
    """Above each split the condition for going left, and under each leaf its prediction."""
    nodes, layout = _split_nodes(fit), _latest.layout
    if layout is None:
        raise RError("there is no tree to label: call plot(fit) before text(fit)")
    if label is not None:
        warn("argument 'label' is no longer used")
    digits = max(settings.digits - 3, 1) if digits is None else count(digits, "digits")
    x, y = layout.places(nodes)
    inner, line = np.flatnonzero(nodes["right"]), par("cxy")[1]
    conditions = np.array(split_labels(fit, digits, label_length(minlength, pretty)), object)
    if splits and fancy:
        across, up = (layout.shoulders(nodes, x) + x) / 2, (y[nodes["parent"]] + y) / 2
        for children, lift in ((inner + 1, 0.52), (nodes["right"][inner], -0.52)):
            FUN(across[children], up[children] + lift * line, conditions[children], **pars)
    elif splits:
        FUN(x[inner], y[inner] + line / 2, conditions[inner + 1], **pars)
    shown = (nodes["right"] == 0) | bool(all)
    captions = np.array(fit.response.captions(fit.tree, digits, use_n), object)[shown]
    if fancy:
        size = _frame_size(captions, number(fwidth, "fwidth"), number(fheight, "fheight"))
        _draw_frames(x, y, nodes["right"] > 0, *size, bg)
    FUN(x[shown], y[shown] + (line if fancy else -line) / 2, captions, **pars)


def _split_nodes(fit: TreeFit) -> np.ndarray:
    if len(fit.tree.nodes) == 1:
        raise RError("fit is not a tree, just a root; a lower cp or minsplit may let it split")
    return fit.tree.nodes


def _frame_size(captions: np.ndarray, width: float, height: float) -> tuple[float, float]:
    """A size under 1 is a share of the largest caption, and any other a number of characters."""
    rows = [caption.split("\n") for caption in captions]
    width *= max(map(widest, rows)) + 1 if width < 1 else 1
    height *= max(map(len, rows)) + 1 if height < 1 else 1
    character = par("cxy")
    return width * character[0], height * character[1]


def _draw_frames(
    x: np.ndarray, y: np.ndarray, inner: np.ndarray, width: float, height: float, fill: Any
) -> None:
    """Boxes for leaves, and for inner nodes the ellipses that would enclose such boxes."""
    turn = np.append(np.linspace(0, 2 * np.pi, 60), np.nan)
    across = x[inner, None] + width * np.cos(turn) / np.sqrt(2)
    up = y[inner, None] + height * np.sin(turn) / np.sqrt(2)
    polygon(across.ravel(), up.ravel(), col=fill)
    x, y = x[~inner], y[~inner]
    rect(x - width / 2, y - height / 2, x + width / 2, y + height / 2, col=fill)
