"""The silhouette plot, and the plot of the gap statistic."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError
from rstyle.generics import plot, summary
from rstyle.graphics import arrows, barplot, expression, mtext, text, title
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.models.cluster.clusplot import clusplot, has_plane
from rstyle.models.cluster.gap import GapStatistic
from rstyle.models.cluster.pam_result import PamFit
from rstyle.models.cluster.silhouettes import Silhouette, silhouette, sorted_widths
from rstyle.objects import RList, as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import ListLike, VectorLike


@plot.register
def _plot_silhouette(
    x: Silhouette,
    nmax_lab: int = 40,
    max_strlen: int = 5,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    col: ColourLike = "gray",
    do_col_sort: bool | None = None,
    border: ColourLike = 0,
    cex_names: float | None = None,
    do_n_k: bool = True,
    do_clus_stat: bool = True,
    **pars: Any,
) -> None:
    """A bar for each row's width, by cluster.

    nmax_lab, max_strlen : int
        The bars are labelled if there are fewer than `nmax_lab`, with this many characters.
    col : colour or vector
        One colour, one for each cluster, or one for each row.
    do_col_sort : bool, optional
        If False, the rows' colours go in the order of the bars, not that of the rows.
    do_n_k, do_clus_stat : bool
        Whether to write the numbers of rows and clusters, and each cluster's size and average.
    """
    table, order = sorted_widths(x)
    _, clusters = np.unique(table.values[:, 0], return_inverse=True)
    widths, totals = table.values[:, 2], summary(x)
    sizes, colours = totals.clus_sizes.values, as_vector(col, "col")
    if len(colours) == len(sizes):
        chosen = clusters
    else:
        is_by_row = do_col_sort is None or flag(do_col_sort, "do_col_sort")
        chosen = (order if is_by_row else np.arange(len(order))) % len(colours)
    names = [name[: count(max_strlen, "max_strlen")] for name in label_texts(table.dimnames[0])]
    settings: dict[str, Any] = {"xlim": [min(0, widths.min()), 1], "las": 1, "mgp": [2.5, 1, 0]}
    if cex_names is not None:
        settings["cex_names"] = cex_names
    # Bars are laid from the bottom up.
    places = barplot(
        widths[::-1],
        space=0.5 * np.diff(-clusters[::-1], prepend=-clusters[-1]),
        names_arg=names[::-1] if len(names) < count(nmax_lab, "nmax_lab") else None,
        horiz=True,
        col=colours.at(chosen[::-1]),
        border=border,
        xlab=expression('"Silhouette width " * s[i]') if xlab is None else xlab,
        **settings | pars,
    )
    call = totals.call
    source = "" if call.function == "silhouette.default" else call.function
    title(
        main=f"Silhouette plot of {call.lines(500)[0].replace(call.function, source, 1)}"
        if main is None
        else main,
        sub=f"Average silhouette width :  {round(totals.avg_width, 2):g}" if sub is None else sub,
        adj=0,
    )
    if flag(do_n_k, "do_n_k"):
        mtext(f"n = {len(widths)}", adj=0)
        mtext(expression(f"{len(sizes)} ~~ clusters ~~ C[j]"), adj=1)
    if flag(do_clus_stat, "do_clus_stat"):
        mtext(expression('j * " :  " * n[j] * " | " * ave[i %in% Cj] ~~ s[i]'), adj=1.04, line=-1.2)
        averages = totals.clus_avg_widths
        rows = zip(averages.names, sizes, averages.values)
        labels = [f"{code} :  {size}  |  {average:.2f}" for code, size, average in rows]
        middles = np.bincount(clusters, doubles(places)[::-1]) / sizes
        text(np.ones(len(sizes)), middles, labels, adj=0.8, xpd=True)


@plot.register
def _plot_pam(x: PamFit, *, which_plots: VectorLike | None = None, **pars: Any) -> None:
    """`clusplot`, if the fit's data allows it, and then the silhouette plot, with its arguments.

    which_plots : 1 or 2, optional
        Only the first, which then takes the arguments, or only the second.
    """
    usual = [1, 2] if x.data is not None and has_plane(x.data) else [2]
    chosen = usual if which_plots is None else doubles(which_plots, "which_plots")
    if not set(chosen) <= {1, 2}:
        raise RError("'which_plots' must be 1 or 2")
    if 1 in chosen:
        clusplot(x, **{} if 2 in chosen else pars)
    if 2 in chosen:
        plot(silhouette(x), **pars)


@plot.register
def _plot_gap(
    x: GapStatistic,
    type: str = "b",
    xlab: LabelLike = "k",
    ylab: LabelLike | None = None,
    main: LabelLike | None = None,
    do_arrows: bool = True,
    arrowArgs: ListLike | None = None,
    **pars: Any,
) -> None:
    """The gap against the number of clusters.

    do_arrows : bool
        Whether to draw bars of one standard error.
    arrowArgs : dict, optional
        The bars' style, as arguments of `arrows`.
    """
    gaps, errors = x.Tab.values[:, 2:].T
    clusters = np.arange(1, len(gaps) + 1)
    reach = np.nan_to_num(errors) * flag(do_arrows, "do_arrows")
    shown = np.concatenate([gaps - reach, gaps + reach])
    shown = shown[np.isfinite(shown)]
    plot(
        clusters,
        gaps,
        type=type,
        xlab=xlab,
        ylab=expression("Gap[k]") if ylab is None else ylab,
        main="\n".join(x.call.lines()) if main is None else main,
        **{"ylim": [shown.min(), shown.max()]} | pars,
    )
    if reach.any():
        bars = {"col": "red3", "length": 1 / 16, "angle": 90, "code": 3}
        style = bars if arrowArgs is None else dict(RList(arrowArgs).items())
        arrows(clusters, gaps - reach, clusters, gaps + reach, **style)
