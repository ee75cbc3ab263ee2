"""factoextra's plots of principal components."""

import numpy as np
import pandas as pd
import plotnine as p9

from rstyle.base.arguments import count, doubles, flag
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError, match_arg
from rstyle.ggplot.factoextra.components import (
    RowResults,
    get_eigenvalue,
    get_pca_ind,
    get_pca_var,
)
from rstyle.ggplot.values import as_colour
from rstyle.objects import Factor, Matrix, as_vector
from rstyle.objects.convert import as_cells, as_factor
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import NumberLike, VectorLike

_BLUE = "steelblue"
_MEASURES = ("contrib", "cos2")


def fviz_eig(
    X: Result,
    choice: str = "variance",
    *,
    ncp: NumberLike = 10,
    addlabels: bool = False,
    main: str = "Scree plot",
) -> p9.ggplot:
    """A scree plot.

    Parameters
    ----------
    X : result
        Of `prcomp` or `princomp`.
    choice : {"variance", "eigenvalue"}
        Percentages, or the variances themselves.
    ncp, addlabels, main : int, bool and str
        How many components to show, whether to write their values, and the title.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(fviz_eig(prcomp(data("USArrests")), addlabels=True))
    """
    is_share = match_arg(choice, ["variance", "eigenvalue"], "choice") == "variance"
    heights = doubles(get_eigenvalue(X).r[:, 1 + is_share])[: count(ncp, "ncp")]
    labels = [f"{height:.1f}" + "%" * is_share for height in heights]
    bars = pd.DataFrame({"dim": pd.Categorical(range(1, len(heights) + 1)), "eig": heights})
    plot = p9.ggplot(bars.assign(label=labels), p9.aes("dim", "eig", group=1))
    plot += [p9.geom_col(fill=_BLUE), p9.geom_line(), p9.geom_point(), p9.theme_minimal()]
    name = "Percentage of explained variances" if is_share else "Eigenvalue"
    plot += p9.labs(title=main, x="Dimensions", y=name)
    text = p9.geom_text(p9.aes(label="label"), va="bottom", ha="left")
    return plot + text if flag(addlabels, "addlabels") else plot


def fviz_pca_ind(
    X: Result,
    axes: VectorLike = (1, 2),
    *,
    geom: VectorLike = ("point", "text"),
    label: str = "all",
    habillage: VectorLike = "none",
    col_ind: VectorLike = "black",
    addEllipses: bool = False,
    ellipse_level: NumberLike = 0.95,
    title: str = "Individuals - PCA",
) -> p9.ggplot:
    """The rows on two principal components.

    Parameters
    ----------
    X, axes : result and pair of int
        Of `prcomp` or `princomp`, and which components.
    geom, label : vector of str, and str
        The rows are named if `geom` has "text" and `label` is "all" or "ind".
    habillage, col_ind : vector
        Each row's group. `col_ind` may also be a colour, "cos2" or "contrib".
    addEllipses, ellipse_level : bool and float
        Whether to draw each group's normal ellipse, and how much it covers.
    title : str

    Returns
    -------
    ggplot

    Examples
    --------
    >>> iris = data("iris")
    >>> plot(fviz_pca_ind(prcomp(iris.r[:, 1:4]), label="none", habillage=iris.Species))
    """
    colours = habillage if len(as_cells(habillage)) > 1 else col_ind
    rows, mapping, fixed = _placed(get_pca_ind(X), X, axes, colours)
    plot = _plane(X, axes, title) + p9.geom_point(mapping, rows, **fixed)
    if "text" in as_strings(geom) and label in ("all", "ind"):
        plot += p9.geom_text(p9.aes(**mapping, label="name"), rows, size=8, va="bottom", **fixed)
    if flag(addEllipses, "addEllipses"):
        plot += p9.stat_ellipse(mapping, rows, type="norm", level=float(ellipse_level))
    return plot


def fviz_pca_var(
    X: Result,
    axes: VectorLike = (1, 2),
    *,
    col_var: VectorLike = "black",
    title: str = "Variables - PCA",
) -> p9.ggplot:
    """The variables as arrows on two principal components.

    Parameters
    ----------
    X, axes, col_var, title
        As for `fviz_pca_ind`, which has `col_ind`.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(fviz_pca_var(prcomp(data("USArrests"), scale=True), col_var="contrib"))
    """
    plot = _with_arrows(_plane(X, axes, title), *_placed(get_pca_var(X), X, axes, col_var))
    if not np.allclose((get_pca_var(X).cos2.values).sum(axis=1), 1):
        return plot
    turn = np.linspace(0, 2 * np.pi, 100)  # Standardised variables lie within the unit circle.
    circle = pd.DataFrame({"x": np.cos(turn), "y": np.sin(turn)})
    return plot + p9.geom_path(p9.aes("x", "y"), circle, color="grey") + p9.coord_fixed()


def fviz_pca_biplot(
    X: Result,
    axes: VectorLike = (1, 2),
    *,
    geom: VectorLike = ("point", "text"),
    label: str = "all",
    habillage: VectorLike = "none",
    col_ind: VectorLike = "black",
    col_var: VectorLike = _BLUE,
    addEllipses: bool = False,
    ellipse_level: NumberLike = 0.95,
    title: str = "PCA - Biplot",
) -> p9.ggplot:
    """The rows and the variables together.

    Parameters
    ----------
    X, axes, geom, label, habillage, col_ind, col_var, addEllipses, ellipse_level, title
        As for `fviz_pca_ind` and `fviz_pca_var`.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(fviz_pca_biplot(prcomp(data("USArrests"), scale=True), label="var"))
    """
    plot = fviz_pca_ind(
        X,
        axes,
        geom=geom,
        label=label,
        habillage=habillage,
        col_ind=col_ind,
        addEllipses=addEllipses,
        ellipse_level=ellipse_level,
        title=title,
    )
    ends, mapping, fixed = _placed(get_pca_var(X), X, axes, col_var)
    rows = _placed(get_pca_ind(X), X, axes, "black")[0]
    ends[["x", "y"]] *= 0.7 * min(rows[k].abs().max() / ends[k].abs().max() for k in "xy")
    if "color" in plot.layers[-1].geom.mapping and not fixed:  # A plot has one scale of colours.
        mapping, fixed = p9.aes("x", "y"), {"color": _BLUE}
    return _with_arrows(plot, ends, mapping, fixed)


def fviz_contrib(
    X: Result, choice: str = "var", axes: VectorLike = 1, *, top: NumberLike | None = None
) -> p9.ggplot:
    """A bar for each variable's or row's percentage of some components, largest first.

    Parameters
    ----------
    X, axes : result and vector of int
    choice : {"var", "ind"}
    top : int
        How many bars to draw.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(fviz_contrib(prcomp(data("USArrests"), scale=True), "var", axes=seq(1, 2)))
    """
    return _ranking(X, choice, axes, top, "contrib") + p9.labs(y="Contributions (%)")


def fviz_cos2(
    X: Result, choice: str = "var", axes: VectorLike = 1, *, top: NumberLike | None = None
) -> p9.ggplot:
    """As `fviz_contrib`, for how well the components represent each variable or row.

    >>> plot(fviz_cos2(prcomp(data("USArrests"), scale=True), top=3))
    """
    return _ranking(X, choice, axes, top, "cos2") + p9.labs(y="Cos2 - Quality of representation")


def _ranking(
    fit: Result, choice: str, axes: VectorLike, top: NumberLike | None, measure: str
) -> p9.ggplot:
    is_variables = match_arg(choice, ["var", "ind"], "choice") == "var"
    results = get_pca_var(fit) if is_variables else get_pca_ind(fit)
    bars = pd.Series(_measured(results, fit, axes, measure), _names(results.coord))
    bars = bars.sort_values(ascending=False)[: None if top is None else count(top, "top")]
    table = pd.DataFrame(
        {"name": pd.Categorical(bars.index, bars.index.unique()), "value": bars.values}
    )
    plot = p9.ggplot(table, p9.aes("name", "value")) + p9.geom_col(fill=_BLUE) + p9.theme_minimal()
    if measure == "contrib":  # What each would have if all were alike.
        plot += p9.geom_hline(yintercept=100 / len(results.coord), color="red", linetype="dashed")
    title = "Dim-" + "-".join(str(k + 1) for k in _places(fit, axes))
    return (
        plot
        + p9.labs(x="", title=title)
        + p9.theme(axis_text_x=p9.element_text(rotation=45, ha="right"))
    )


def _places(fit: Result, axes: VectorLike) -> np.ndarray:
    places, size = doubles(axes, "axes").astype(int) - 1, get_pca_var(fit).coord.values.shape[1]
    if not ((places >= 0) & (places < size)).all():
        raise RError(f"'axes' must be from 1 to {size}")
    return places


def _names(matrix: Matrix) -> list[str | None]:
    labels = matrix.dimnames[0]
    return [str(k + 1) for k in range(len(matrix))] if labels is None else label_texts(labels)


def _measured(results: RowResults, fit: Result, axes: VectorLike, measure: str) -> np.ndarray:
    places = _places(fit, axes)
    values, variances = results[measure].values[:, places], fit["sdev"].values[places] ** 2
    return values.sum(axis=1) if measure == "cos2" else values @ variances / variances.sum()


def _placed(
    results: RowResults, fit: Result, axes: VectorLike, colours: VectorLike
) -> tuple[pd.DataFrame, p9.aes, dict[str, object]]:
    """The points, their mapping, and their colour if they all have the same."""
    if len(places := _places(fit, axes)) != 2:
        raise RError("'axes' must be two components")
    points = pd.DataFrame(results.coord.values[:, places], columns=["x", "y"])
    points["name"], cells = _names(results.coord), as_cells(colours)
    if len(cells) == 1 and (measure := as_vector(cells).item()) in _MEASURES:
        points[measure] = _measured(results, fit, axes, measure)
        return points, p9.aes("x", "y", color=measure), {}
    if len(cells) == 1:
        return points, p9.aes("x", "y"), {"color": as_colour(cells)}
    is_groups = isinstance(cells, Factor) or cells.kind != "double"
    points["Groups"] = (as_factor(cells) if is_groups else cells).column()
    return points, p9.aes("x", "y", color="Groups"), {}


def _plane(fit: Result, axes: VectorLike, title: str) -> p9.ggplot:
    shares = doubles(get_eigenvalue(fit)["variance.percent"])
    x, y = (f"Dim{k + 1} ({shares[k]:.1f}%)" for k in _places(fit, axes)[:2])
    plot = p9.ggplot() + p9.geom_hline(yintercept=0, linetype="dashed")
    plot += p9.geom_vline(xintercept=0, linetype="dashed")
    return plot + p9.labs(title=title, x=x, y=y) + p9.theme_minimal()


def _with_arrows(
    plot: p9.ggplot, ends: pd.DataFrame, mapping: p9.aes, fixed: dict[str, object]
) -> p9.ggplot:
    head = p9.arrow(length=0.1, ends="first")
    arrows = p9.geom_segment(p9.aes(**mapping, xend=0, yend=0), ends, arrow=head, **fixed)
    return plot + arrows + p9.geom_text(p9.aes(**mapping, label="name"), ends, va="bottom", **fixed)
