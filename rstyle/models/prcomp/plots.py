"""The scree plot and the biplot."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, counts, number, wrong_type
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.generics import plot, predict, text
from rstyle.graphics import arrows, axis, barplot, box, par, pretty
from rstyle.models.prcomp.result import PrcompFit
from rstyle.objects import as_vector
from rstyle.objects.labels import label_texts
from rstyle.syntax.caller import call_site

_ARROW_SHARE = 0.8


def screeplot(x: Any, npcs: int = 10, type: str = "barplot", main: Any = None, **pars: Any) -> None:
    """The variances of the first `npcs` components, as a "barplot" or as "lines".

    >>> screeplot(prcomp(data("USArrests"), scale_=True), type="lines")
    """
    variances = _checked(x).sdev.values[: count(npcs, "npcs", least=1)] ** 2
    main = call_site(screeplot).label("x", x) if main is None else main
    pars = {"main": main, "xlab": "", "ylab": "Variances"} | pars
    if match_arg(type, ["barplot", "lines"], "type") == "barplot":
        barplot(variances, **pars)
        return
    numbers = np.arange(1, len(variances) + 1)
    plot(numbers, variances, type="b", axes=False, **pars)
    axis(2)
    axis(1, at=numbers)


@plot.register
def _plot(x: PrcompFit, main: Any = None, **pars: Any) -> None:
    screeplot(x, main=call_site(plot).label("x", x) if main is None else main, **pars)


def biplot(
    x: Any,
    choices: Any = (1, 2),
    scale: float = 1,
    pc_biplot: bool = False,
    *,
    col: Any = (1, 2),
    cex: Any = 1,
    xlabs: Any = None,
    ylabs: Any = None,
    expand: float = 1,
    arrow_len: float = 0.1,
    **pars: Any,
) -> None:
    """The rows as labels and the variables as arrows, in the plane of two components.

    >>> biplot(prcomp(data("USArrests"), scale_=True), scale=0)
    """
    scores, chosen = predict(_checked(x)), counts(choices, "choices") - 1
    if len(chosen) != 2 or not ((chosen >= 0) & (chosen < scores.shape[1])).all():
        raise RError(f"'choices' must be two of the {scores.shape[1]} components")
    stretch = (x.sdev.values[chosen] * np.sqrt(len(scores))) ** number(scale, "scale")
    if pc_biplot:
        stretch = stretch / np.sqrt(len(scores))
    rows, variables = scores.values[:, chosen] / stretch, x.rotation.values[:, chosen] * stretch
    limits = np.array([-abs(np.nanmin(rows)), abs(np.nanmax(rows))])
    reach = np.abs([variables.min(axis=0), variables.max(axis=0)]).max(axis=1)
    # The arrows share the panel, and their own scale stands on the top and right.
    ratio = (reach / np.abs(limits)).max() / number(expand, "expand")
    colours, sizes = (np.resize(np.array(list(as_vector(v)), dtype=object), 2) for v in (col, cex))
    names = {"xlab": f"PC{chosen[0] + 1}", "ylab": f"PC{chosen[1] + 1}"}
    before = par(pty="s")
    try:
        plot(*rows.T, type="n", **({"xlim": limits, "ylim": limits} | names | pars))
    finally:
        par(before)
    text(*rows.T, _labels(xlabs, scores, ""), col=colours[0], cex=sizes[0])
    ticks = pretty(limits * ratio).values
    for side in (3, 4):
        axis(
            side,
            at=ticks / ratio,
            labels=[t.strip() for t in format_numbers(ticks)],
            col=colours[1],
        )
    box(col=colours[0])
    text(*variables.T / ratio, _labels(ylabs, x.rotation, "Var "), col=colours[1], cex=sizes[1])
    across, up = variables.T * _ARROW_SHARE / ratio
    arrows(0, 0, across, up, col=colours[1], length=arrow_len)


def _labels(given: Any, matrix: Any, stem: str) -> Any:
    if given is not None:
        return given
    names = matrix.dimnames[0]
    return [f"{stem}{i + 1}" for i in range(len(matrix))] if names is None else label_texts(names)


def _checked(x: Any) -> PrcompFit:
    if not isinstance(x, PrcompFit):
        raise wrong_type(x, "x", "the result of prcomp")
    return x
