"""The scree plot and the biplot."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, counts, number, wrong_type
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.generics import plot, predict, text
from rstyle.graphics import arrows, axis, barplot, box, par, pretty
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.page.settings import inline_only
from rstyle.models.prcomp.result import Components
from rstyle.objects import Matrix, as_vector
from rstyle.objects.labels import label_texts
from rstyle.syntax.caller import call_site
from rstyle.typing import VectorLike

_ARROW_SHARE = 0.8


def screeplot(
    x: Components, npcs: int = 10, type: str = "barplot", main: str | None = None, **pars: Any
) -> None:
    """The variances of the first `npcs` components, as a "barplot" or as "lines".

    Parameters
    ----------
    x : fit
        From `prcomp` or `princomp`.
    npcs : int
        How many components to show, at most.
    type : {"barplot", "lines"}
        How to show them.
    main, **pars
        The title, which by default is the name of `x`, and graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> screeplot(prcomp(data("USArrests"), scale_=True), type="lines")
    """
    variances = _require_components(x).sdev[: count(npcs, "npcs", least=1)] ** 2
    main = call_site(screeplot).label("x", x) if main is None else main
    pars = {"main": main, "xlab": "", "ylab": "Variances"} | pars
    if match_arg(type, ["barplot", "lines"], "type") == "barplot":
        barplot(variances, **pars)
        return
    numbers = np.arange(1, len(variances) + 1)
    plot(numbers, variances, type="b", axes=False, **pars)
    axis(2, **for_frame(inline_only(pars)))
    names = True if variances.names is None else label_texts(variances.names)
    axis(1, at=numbers, labels=names, **for_frame(inline_only(pars)))


@plot.register
def _plot(x: Components, main: str | None = None, **pars: Any) -> None:
    """The `screeplot`."""
    screeplot(x, main=call_site(plot).label("x", x) if main is None else main, **pars)


def biplot(
    x: Components,
    choices: VectorLike = (1, 2),
    scale: float = 1,
    pc_biplot: bool = False,
    *,
    var_axes: bool = True,
    col: VectorLike = (1, 2),
    cex: VectorLike = 1,
    xlabs: VectorLike | None = None,
    ylabs: VectorLike | None = None,
    expand: float = 1,
    arrow_len: float = 0.1,
    **pars: Any,
) -> None:
    """The rows as labels and the variables as arrows, in the plane of two components.

    Parameters
    ----------
    x : fit
        From `prcomp` or `princomp`, with its scores.
    choices : vector
        The two components.
    scale : float
        From 0 to 1: the power of the singular values that the variables take from the rows.
    pc_biplot : bool
        Scale the rows up, and the variables down, by the square root of the number of rows.
    var_axes : bool
        Whether the variables have arrows.
    col, cex : vector
        The colour and size of the rows' labels, and then of the variables'.
    xlabs, ylabs : vector, optional
        The labels of the rows, and of the variables.
    expand : float
        A factor for the length of the arrows.
    arrow_len : float
        The length of their heads, in inches.
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> biplot(prcomp(data("USArrests"), scale_=True), scale=0)
    """
    scores, chosen = predict(_require_components(x)), counts(choices, "choices") - 1
    if len(chosen) != 2 or not ((chosen >= 0) & (chosen < scores.shape[1])).all():
        raise RError(f"'choices' must be two of the {scores.shape[1]} components")
    weight = (x.sdev.values[chosen] * np.sqrt(len(scores))) ** number(scale, "scale")
    if pc_biplot:
        weight = weight / np.sqrt(len(scores))
    rows, variables = scores.values[:, chosen] / weight, x.rotation.values[:, chosen] * weight
    limits = np.array([-abs(np.nanmin(rows)), abs(np.nanmax(rows))])
    extents = np.abs([variables.min(axis=0), variables.max(axis=0)]).max(axis=1)
    # The arrows share the panel, and their own scale stands on the top and right.
    ratio = (extents / np.abs(limits)).max() / number(expand, "expand")
    colours, sizes = (np.resize(np.array(list(as_vector(v)), dtype=object), 2) for v in (col, cex))
    names = dict(zip(("xlab", "ylab"), scores.dimnames[1][chosen]))
    style = inline_only(pars)
    unclipped = {"xpd": True} | style
    before = par(pty="s")
    try:
        plot(*rows.T, type="n", **({"xlim": limits, "ylim": limits} | names | pars))
    finally:
        par(before)
    text(*rows.T, _labels(xlabs, scores, ""), col=colours[0], cex=sizes[0], **unclipped)
    ticks = pretty(limits * ratio).values
    for side in (3, 4):
        axis(
            side,
            at=ticks / ratio,
            labels=[t.strip() for t in format_numbers(ticks)],
            col=colours[1],
            **for_frame(style, "lty", "lwd"),
        )
    box(col=colours[0])
    text(
        *variables.T / ratio,
        _labels(ylabs, x.rotation, "Var "),
        col=colours[1],
        cex=sizes[1],
        **unclipped,
    )
    if var_axes:
        across, up = variables.T * _ARROW_SHARE / ratio
        arrows(0, 0, across, up, col=colours[1], length=arrow_len, **style)


def _labels(given: VectorLike | None, matrix: Matrix, stem: str) -> VectorLike:
    if given is not None:
        return given
    names = matrix.dimnames[0]
    return [f"{stem}{i + 1}" for i in range(len(matrix))] if names is None else label_texts(names)


def _require_components(x: object) -> Components:
    if not isinstance(x, Components):
        raise wrong_type(x, "x", "the result of prcomp or princomp")
    return x
