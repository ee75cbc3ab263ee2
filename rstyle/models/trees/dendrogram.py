"""The picture of `plot(tree)`, and the places at which `text(tree)` then writes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError
from rstyle.generics import plot, text
from rstyle.graphics import par
from rstyle.models.trees.layout import Layout, draw_branches


@dataclass
class _Latest:
    """`text` places its labels as the latest `plot` placed its nodes."""

    layout: Layout | None = None


_latest = _Latest()


def draw_dendrogram(
    nodes: np.ndarray,
    layout: Layout,
    margin: float,
    branch_pars: Mapping[str, object],
    pars: Mapping[str, object],
) -> None:
    """Start a panel with the tree's branches."""
    _require_split(nodes)
    x, y = layout.places(nodes)
    corners = ([v.min() - margin * np.ptp(v), v.max() + margin * np.ptp(v)] for v in (x, y))
    plot(*corners, **{"type": "n", "axes": False, "xlab": "", "ylab": "", **pars})
    _latest.layout = layout
    if layout.branch > 0:
        text(x[0], y[0], "|")
    draw_branches(nodes, x, y, layout.shoulders(nodes, x), **branch_pars)


def latest_layout(nodes: np.ndarray) -> Layout:
    """The layout in which a tree was last drawn."""
    _require_split(nodes)
    if _latest.layout is None:
        raise RError("there is no tree to label: call plot(fit) before text(fit)")
    return _latest.layout


def write_conditions(
    nodes: np.ndarray, conditions: Sequence[str], write: Callable[..., object], **pars: object
) -> None:
    """Above each split, the condition that leads to its left child."""
    (inner,), (x, y) = nodes["right"].nonzero(), latest_layout(nodes).places(nodes)
    write(x[inner], y[inner] + par("cxy")[1] / 2, np.array(conditions, object)[inner + 1], **pars)


def write_captions(
    nodes: np.ndarray,
    captions: Sequence[str],
    everywhere: bool,
    lift: float,
    write: Callable[..., object],
    **pars: object,
) -> None:
    """Each leaf's caption, or every node's, `lift` lines above it."""
    shown, (x, y) = (nodes["right"] == 0) | everywhere, latest_layout(nodes).places(nodes)
    write(x[shown], y[shown] + lift * par("cxy")[1], np.array(captions, object)[shown], **pars)


def _require_split(nodes: np.ndarray) -> None:
    if len(nodes) == 1:
        raise RError("fit is not a tree, just a root; looser limits on its growth may let it split")
