"""Drawing a tree as boxes, with text that shrinks to fit."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.generics import text
from rstyle.graphics import par, plot_new, plot_window, segments, strheight, strwidth
from rstyle.graphics.elements.text import boxed_text
from rstyle.models.trees.layout import Layout, draw_branches
from rstyle.objects import NA, as_vector

_BORDER_INCHES = 0.2  # around a box's text at cex 1, with the gap to the next box
_SHADOW_INCHES = 0.04
_SMALL = 0.8

Pars = dict[str, Any]


class Labels(NamedTuple):
    """Texts for each node; "" for none."""

    boxes: np.ndarray
    under: np.ndarray
    tags: np.ndarray  # above a box
    forks: np.ndarray  # where a node's branches part
    branches: np.ndarray  # on the way down to a node
    answers: np.ndarray  # likewise, in italics


class Look(NamedTuple):
    """Where the nodes go, and the graphical parameters of each part."""

    layout: Layout
    fallen_leaves: bool
    forks_above: bool
    flips: tuple[bool, bool]
    margin: float
    cex: float | None
    tweak: float
    split_cex: float
    fills: np.ndarray
    shadow: object
    box_pars: Pars
    text_pars: Pars
    split_pars: Pars
    branch_pars: Pars


def draw_boxes(nodes: np.ndarray, labels: Labels, look: Look) -> None:
    """Start a panel, and draw the tree on it."""
    is_inner, levels = nodes["right"] > 0, int(nodes["depth"].max()) + 1
    x, y = look.layout.places(nodes) if levels > 1 else (np.ones(1), np.zeros(1))
    y = (y - y.min()) / (np.ptp(y) or 1) * (levels - 1) * (is_inner | (not look.fallen_leaves))
    x, y = (v.max() + v.min() - v if flip else v for v, flip in zip((x, y), look.flips))
    down = -1 if look.flips[1] else 1
    has_box = labels.boxes != ""
    forks = y - (-0.35 if look.forks_above else 0.5) * down * (has_box & (labels.forks != ""))
    plot_new()
    spans = (
        (x.min() - 0.5, x.max() + 0.5),
        (min(forks.min(), 0) - 0.4, max(forks.max(), y.max()) + 0.4),
    )
    xlim, ylim = ([a - look.margin * (b - a), b + look.margin * (b - a)] for a, b in spans)
    plot_window(xlim, ylim, xaxs="i", yaxs="i")
    size = look.tweak * (_fitting_size(labels, look.split_cex) if look.cex is None else look.cex)
    starts = y if look.forks_above else forks
    if levels > 1:
        draw_branches(nodes, x, starts, look.layout.shoulders(nodes, x), **look.branch_pars)
        segments(x[0], y[0], x[0], starts[0], **look.branch_pars)
    _write_splits(nodes, labels, look, size, x, starts, forks)
    _write_nodes(labels, look, size, x, y)


def _write_splits(
    nodes: np.ndarray,
    labels: Labels,
    look: Look,
    size: float,
    x: np.ndarray,
    starts: np.ndarray,
    forks: np.ndarray,
) -> None:
    above, shoulders = starts[nodes["parent"]], look.layout.shoulders(nodes, x)
    drop = np.minimum(0.45 / np.maximum(np.abs(above - starts), 1e-9), 0.5)
    on_branch = shoulders + drop * (x - shoulders), above + drop * (starts - above)
    pars = {"cex": size * look.split_cex, "xpd": True, "pad": 0.2, **look.split_pars}
    for texts, (across, up) in ((labels.forks, (x, forks)), (labels.branches, on_branch)):
        if (shown := texts != "").any():
            boxed_text(across[shown], up[shown], texts[shown], **pars)
    if (shown := labels.answers != "").any():
        text(
            x[shown],
            above[shown],
            labels.answers[shown],
            pos=3,
            offset=0.2,
            font=3,
            cex=size,
            xpd=True,
        )


def _write_nodes(labels: Labels, look: Look, size: float, x: np.ndarray, y: np.ndarray) -> None:
    shown, pars = labels.boxes != "", look.text_pars | {"cex": size, "xpd": True}
    inches = np.diff(np.reshape(list(par("usr")), (2, 2))).ravel() / list(par("pin"))
    if look.shadow is not None:
        across, up = _SHADOW_INCHES * size * inches
        shade: Pars = {"fill": look.shadow, "border": NA, "col": look.shadow}
        boxed_text(
            x[shown] + across, y[shown] - up, labels.boxes[shown], **pars | look.box_pars | shade
        )
    boxed_text(
        x[shown], y[shown], labels.boxes[shown], fill=look.fills[shown], **pars | look.box_pars
    )
    reach = _padded_heights(labels.boxes) * size * inches[1] / 2
    for texts, sign in ((labels.under, -1), (labels.tags, 1)):
        if (shown := texts != "").any():
            own = _padded_heights(texts) * size * inches[1] / 2
            small = pars | {"cex": _SMALL * size, "border": NA, "pad": 0.1}
            boxed_text(x[shown], (y + sign * (reach + own))[shown], texts[shown], **small)


def _padded_heights(texts: np.ndarray) -> np.ndarray:
    return as_vector(strheight(texts, "inches")).values + _BORDER_INCHES / 2


def _fitting_size(labels: Labels, split_cex: float) -> float:
    """The largest size, up to 1, at which neighbouring boxes and conditions stay apart."""

    def extent(texts: np.ndarray, scale: float = 1, font: int = 1) -> np.ndarray:
        sizes = strwidth(texts, "inches", font=font), strheight(texts, "inches")
        return (
            scale * np.array([as_vector(size).values.max() for size in sizes]) * (texts != "").any()
        )

    box, under, tag = (
        extent(labels.boxes),
        extent(labels.under, _SMALL),
        extent(labels.tags, _SMALL),
    )
    fork, branch = extent(labels.forks, split_cex, 2), extent(labels.branches, split_cex, 2)
    wide = max(box[0], under[0], fork[0] / 1.6, branch[0]) + _BORDER_INCHES
    tall = box[1] + under[1] + tag[1] + fork[1] + branch[1] + 2 * _BORDER_INCHES
    cell = list(par("pin")) / np.diff(np.reshape(list(par("usr")), (2, 2))).ravel()
    return min(1.0, cell[0] / wide, cell[1] / tall)
